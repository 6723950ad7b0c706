"""Each layer imports only from those above it, and no imports go round in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import ridgequiz

PACKAGE = Path(ridgequiz.__file__).parent
LAYERS = [
    ["errors", "limits", "bundled", "tuning"],
    ["files", "workers", "exact"],
    ["ridge"],
    ["expressions"],
    ["answers", "markup", "tables"],
    ["pictures"],
    ["model"],
    ["marking", "families", "generation"],
    ["banks"],
    ["papers"],
    ["submissions"],
    ["scanning"],
    ["gradebook"],
    ["documents"],
    ["lms", "practice"],
    ["workflows"],
    ["api", "web"],
    ["cli"],
    ["__init__", "__main__"],
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))


def imports(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def layer_of(module):
    return module.parts[0].removesuffix(".py")


@pytest.mark.parametrize("layer", DEPTH)
def test_a_layer_imports_only_from_those_above_it(layer):
    upward = [
        (str(module), ".".join(name))
        for module in MODULES
        if layer_of(module) == layer
        for name in imports(module)
        if name[0] == "ridgequiz" and name[1] != layer and DEPTH.get(name[1], -1) >= DEPTH[layer]
    ]
    assert not upward


def test_no_modules_import_each_other_even_late_or_only_for_types():
    by_name = {
        ("ridgequiz", *module.with_name(module.stem).parts)[
            : -1 if module.stem == "__init__" else None
        ]: module
        for module in MODULES
    }
    graph = {
        module: {
            # `from package import name` needs the module of that name if there is one.
            by_name.get(tuple(name)) or by_name[tuple(name[:-1])]
            for name in imports(module)
            if name[0] == "ridgequiz" and name[1] != "__version__"
        }
        for module in MODULES
    }
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_only_the_owner_of_output_files_publishes_them():
    users = {it.as_posix() for it in MODULES if ["ridgequiz", "files", "publish"] in imports(it)}
    assert users == {"workflows/output.py"}


def test_only_the_shells_print():
    users = {layer_of(module) for module in MODULES if ["click"] in imports(module)}
    assert users == {"cli"}


def test_every_module_is_in_a_layer():
    assert {layer_of(module) for module in MODULES} == DEPTH.keys()


def test_no_module_depends_on_any_one_family():
    families = {module.stem for module in MODULES if module.parent.name == "families"}
    named = {tuple(name[1:3]) for module in MODULES for name in imports(module)}
    assert not named & {("families", family) for family in families}


def test_typed_text_can_reach_no_evaluator():
    for module in MODULES:
        tree = ast.parse((PACKAGE / module).read_text(encoding="utf-8"))
        used = {getattr(node, "id", getattr(node, "attr", None)) for node in ast.walk(tree)}
        assert not used & {"eval", "exec", "sympify", "parse_expr"}, module
