"""An instructor's copies of the templates, from this version and from earlier ones."""

import shutil
from pathlib import Path

import pytest

import ridgequiz as rq
from ridgequiz.answers.shapes import Formula
from ridgequiz.bundled import TEMPLATES
from ridgequiz.errors import BadInput
from ridgequiz.markup.templating import Templates
from ridgequiz.model.view import ProblemView
from ridgequiz.model.wording import Wording, standard_wording

RELEASED = Path(__file__).parents[1] / "samples" / "templates-0.1.0"
NAMES = ["families/collinear.md.j2", "papers/rules.md.j2"]
PROBLEM = rq.generate("collinear", 1)


def write(folder, name, source, **how):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(source, **{"encoding": "utf-8", **how})


def source(folder, name):
    return (folder / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("saved", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_an_unedited_copy_from_a_release_gives_way_to_the_bundled_template(tmp_path, name, saved):
    write(tmp_path, name, source(RELEASED, name), **saved)
    assert Templates(tmp_path).text(name) == source(TEMPLATES, name) != source(RELEASED, name)


@pytest.mark.parametrize("name", NAMES)
def test_an_edited_copy_of_an_earlier_edition_is_refused(tmp_path, name):
    write(tmp_path, name, source(RELEASED, name).replace("the", "our"))
    with pytest.raises(BadInput, match=f"{Path(name).name} was written for another .* copy it"):
        Templates(tmp_path).text(name)


def test_a_refused_copy_does_not_stop_other_families(tmp_path):
    write(tmp_path, NAMES[0], source(RELEASED, NAMES[0]) + "edited")
    assert ProblemView(rq.generate("penalty", 1), Wording(folder=tmp_path)).solution


def test_an_edited_copy_of_this_edition_is_used_among_unedited_old_ones(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    name = "forms/penalty.md.j2"
    write(tmp_path, name, source(TEMPLATES, name).replace("minimises", "minimizes"))
    own, usual = (ProblemView(PROBLEM, it) for it in (Wording(folder=tmp_path), standard_wording()))
    assert own.statement == usual.statement.replace("minimises", "minimizes") != usual.statement
    assert own.solution == usual.solution


@pytest.mark.parametrize("edit", [("macro solution(", "macro other("), ("g.lam", "g.gone")])
def test_a_fault_names_the_edited_copies_and_how_to_renew_them(tmp_path, edit):
    name = "families/lasso.md.j2"
    write(tmp_path, name, source(TEMPLATES, name).replace(*edit))
    with pytest.raises(BadInput, match=f"If your {name} came from an earlier version"):
        _ = ProblemView(rq.generate("lasso", 1), Wording(folder=tmp_path)).solution


@pytest.mark.parametrize(
    "expression",
    [
        "design.__class__.__name__",
        "design.estimate.__func__.__name__",
        "formula.format(design)",
    ],
)
def test_a_template_cannot_reach_private_attributes_of_our_objects(tmp_path, expression):
    (tmp_path / "own.j2").write_text(f"<< {expression} >>")
    values = {"design": rq.generate("correlated", 1).given.design}
    with pytest.raises(BadInput, match="unsafe"):
        Templates(tmp_path).render("own.j2", formula=Formula("{0.__class__}"), **values)
