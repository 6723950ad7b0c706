"""A bound PDF has the pages and the tags of its batches, as another library reads them."""

from io import BytesIO

import pypdfium2
import pytest
from pypdf import PdfReader

from ridgequiz.documents.binding import bind
from ridgequiz.documents.typesetting import picture_source, typeset

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0,0H9V9"/></svg>'
# It looks like what binding rewrites.
DESCRIPTION = "((3 0 R)) \\ /StructParents 1 ) stream endobj"


def batch(name, pages):
    return typeset(
        f'#set document(title: "{name}")\n= {name}\n{picture_source(SVG, DESCRIPTION)}\n'
        f"#table(columns: 2, table.header[{name} x][{name} y], [1], [$2 / 3$])\n"
        f'#link("https://example.org/{name}")[link]' + f"#pagebreak() More of {name}" * (pages - 1)
    )


@pytest.fixture(scope="module")
def batches():
    return [batch("First", 1), batch("Second", 2), batch("Third", 3)]


@pytest.fixture(scope="module")
def book(batches):
    return PdfReader(BytesIO(bind(batches, new_leaves=True)), strict=True)


def tags(parent):
    for child in [it.get_object() for it in parent.get("/K", [])]:
        if isinstance(child, dict) and "/S" in child:
            assert child["/P"].indirect_reference == parent.indirect_reference
            yield child
            yield from tags(child)


def leaves(tree, kind):
    listed = [it for leaf in tree["/Kids"] for it in leaf.get_object()[kind]]
    assert listed[::2] == sorted(set(listed[::2]))
    return dict(zip(listed[::2], listed[1::2], strict=True))


def pictures(pdf):
    return [page.render(scale=0.5).to_pil().tobytes() for page in pypdfium2.PdfDocument(pdf)]


def test_every_page_looks_as_it_did(batches):
    assert pictures(bind(batches, new_leaves=False)) == [p for it in batches for p in pictures(it)]


def test_each_batch_starts_a_leaf_and_the_first_gives_the_title(book):
    starts = [page.extract_text()[:4] for page in book.pages]
    assert starts == ["Firs", "", "Seco", "More", "Thir", "More", "More"]
    assert book.metadata.title == "First" and book.root_object["/Lang"] == "en"


def test_the_tags_are_those_of_the_batches_in_order(batches, book):
    def kinds(reader):
        found = tags(reader.root_object["/StructTreeRoot"])
        return [
            (it["/S"], it.get("/Alt")) for it in found if it["/S"] not in ("/Document", "/Part")
        ]

    assert book.root_object["/MarkInfo"]["/Marked"]
    assert kinds(book) == [kind for it in batches for kind in kinds(PdfReader(BytesIO(it)))]
    assert kinds(book).count(("/Figure", DESCRIPTION)) == 3


def test_each_page_and_link_leads_to_its_own_tags(book):
    parents, links = leaves(book.root_object["/StructTreeRoot"]["/ParentTree"], "/Nums"), []
    for page in [it for it in book.pages if "/Contents" in it]:
        own = [it.get_object() for it in parents[page["/StructParents"]].get_object()]
        assert {it.raw_get("/Pg") for it in own} == {page.indirect_reference}
        for link in [it.get_object() for it in page.get("/Annots", [])]:
            assert parents[link["/StructParent"]].get_object()["/S"] == "/Link"
            links.append(link["/A"]["/URI"].rpartition("/")[2])
    assert links == ["First", "Second", "Third"]


def test_a_cell_is_headed_from_its_own_table(book):
    root = book.root_object["/StructTreeRoot"]
    headings = leaves(root["/IDTree"], "/Names")
    cells = [it for it in tags(root) if it["/S"] == "/TD"]
    assert len(headings) == len(cells) == 6
    for cell in cells:
        (name,) = cell["/A"][0]["/Headers"]
        table, own_table = (it["/P"]["/P"]["/P"] for it in (headings[name].get_object(), cell))
        assert table.indirect_reference == own_table.indirect_reference
