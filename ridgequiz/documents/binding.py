"""Binds Typst's PDFs into one, keeping their tags for screen readers.

PDF libraries drop the tags when they copy pages, and would hold a class's million objects in
memory. This relies on the plain way in which Typst writes, and takes one batch at a time.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO

# The numbers of the objects that all batches share. Theirs follow on from the last.
_CATALOG, _PAGES, _TAGS, _DOCUMENT = range(1, 5)
_OBJECTS_A_STREAM = 500
_STREAM = b"\nstream\n"

_STRING = rb"\((?:[^()\\]++|\\.)*+\)"
for _ in range(6):  # a string may hold balanced brackets
    _STRING = rb"\((?:[^()\\]++|\\.|%b)*+\)" % _STRING
# All that must change, and other strings, so that nothing inside one does.
_TOKEN = re.compile(rb"(\d++ 0 R|/StructParents? \d+|%b)" % _STRING, re.DOTALL)
_CELL_ID = re.compile(rb"\(U\d+x\d+y\d+\)")


def bind(pdfs: Iterable[bytes], *, new_leaves: bool) -> bytes:
    """Return the PDFs as one, titled as the first. With `new_leaves`, each starts a leaf."""
    book = _Book()
    for pdf in pdfs:
        if new_leaves and book.page_count % 2:
            book.add_blank_page()
        book.add(pdf)
    return book.finished()


class _Renumbering(dict[bytes, bytes]):
    """Gives the book's token for each of one batch's."""

    def __init__(self, first_object: int, first_tag_key: int) -> None:
        self._object, self._tag_key = first_object - 1, first_tag_key

    def __missing__(self, token: bytes) -> bytes:
        if token.endswith(b"R"):
            self[token] = b"%d 0 R" % (int(token[:-4]) + self._object)
        elif token.startswith(b"/"):
            name, key = token.split()
            self[token] = b"%b %d" % (name, int(key) + self._tag_key)
        else:  # the ids of a table's headings must be unique, and in order
            self[token] = b"(%09d%b" % (self._object, token[1:]) if _CELL_ID.match(token) else token
        return self[token]

    def applied(self, source: bytes) -> bytes:
        pieces = _TOKEN.split(source)
        pieces[1::2] = map(self.__getitem__, pieces[1::2])
        return b"".join(pieces)


class _Book:
    def __init__(self) -> None:
        self.page_count = 0
        self._file = BytesIO()
        self._file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")
        # For each object, nine bytes of the cross-reference stream that say where it is.
        self._places = bytearray(_place(0, 0, 65_535) + bytes(9 * _DOCUMENT))
        self._pages: list[int] = []
        self._parts: list[bytes] = []
        self._parent_tree: list[int] = []
        self._id_tree: list[int] = []
        self._tag_keys = 0
        self._catalog = self._info = self._roles = self._page_size = b""

    def add(self, pdf: bytes) -> None:
        objects, first = list(_objects(pdf)), len(self._places) // 9
        self._places += bytes(9 * len(objects))
        trailer, numbers = pdf[pdf.rindex(b"trailer") :], _Renumbering(first, self._tag_keys)
        root = _referred(trailer, b"Root")
        pages, tags = (_referred(objects[root], name) for name in (b"Pages", b"StructTreeRoot"))
        document = _referred(objects[tags], b"K")
        self._pages.append(first + pages)
        self._parts.append(b"%d 0 R" % (first + document))
        numbers[b"%d 0 R" % (tags + 1)] = b"%d 0 R" % _DOCUMENT
        self.page_count += int(_found(rb"/Count (\d+)", objects[pages]))
        self._page_size = _found(rb"/MediaBox\[[^]]*]", objects[_referred(objects[pages], b"Kids")])
        self._add_tag_trees(objects[tags], numbers)
        if not self._catalog:
            kept = re.findall(rb"/Metadata \d+ 0 R|/Lang\([\w-]*\)", objects[root])
            self._catalog = numbers.applied(b"/MarkInfo<</Marked true>>%b" % b"".join(kept))
            self._info = numbers.applied(_found(rb"/Info \d+ 0 R", trailer))
        objects[root] = objects[tags] = b"null"
        objects[document] = objects[document].replace(b"/S/Document", b"/S/Part", 1)
        plain = {}
        for number, source in enumerate(objects, first):
            if source.endswith(b"\nendstream"):
                head, _, stream = source.partition(_STREAM)
                self._write(number, numbers.applied(head) + _STREAM + stream)
            else:
                plain[number] = numbers.applied(source)
        plain[first + pages] = b"<</Parent %d 0 R%b" % (_PAGES, plain[first + pages][2:])
        self._write_packed(list(plain.items()))

    def add_blank_page(self) -> None:
        page = b"<</Type/Page/Parent %d 0 R/Resources<<>>%b>>" % (_PAGES, self._page_size)
        self._pages.append(self._new(page))
        self.page_count += 1

    def finished(self) -> bytes:
        ids = b"/IDTree<</Kids[%b]>>" % _references(self._id_tree) if self._id_tree else b""
        shared = {
            _CATALOG: b"/Type/Catalog/Pages %d 0 R/StructTreeRoot %d 0 R%b"
            % (_PAGES, _TAGS, self._catalog),
            _PAGES: b"/Type/Pages/Count %d/Kids[%b]" % (self.page_count, _references(self._pages)),
            _TAGS: b"/Type/StructTreeRoot/K[%d 0 R]/ParentTree<</Kids[%b]>>/ParentTreeNextKey %d%b"
            % (_DOCUMENT, _references(self._parent_tree), self._tag_keys, self._roles + ids),
            _DOCUMENT: b"/Type/StructElem/S/Document/P %d 0 R/K[%b]"
            % (_TAGS, b" ".join(self._parts)),
        }
        for number, entries in shared.items():
            self._write(number, b"<<%b>>" % entries)
        start = self._file.tell()
        places = self._places + _place(1, start)
        entries = b"/Type/XRef/W[1 5 3]/Size %d/Root %d 0 R" % (len(places) // 9, _CATALOG)
        self._new(_stream(entries + self._info, bytes(places)))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)
        return self._file.getvalue()

    def _add_tag_trees(self, root: bytes, numbers: _Renumbering) -> None:
        """Add a leaf to the trees that find a tag from its page, and from its id."""
        self._roles = self._roles or _found(rb"/RoleMap<<.*?>>", root)
        listed = re.findall(rb"(\d+) (\d+ 0 R)", _found(rb"/ParentTree<</Nums\[([^]]*)", root))
        parents = [(b"%d" % (int(key) + self._tag_keys), numbers[tag]) for key, tag in listed]
        self._tag_keys += int(_found(rb"/ParentTreeNextKey (\d+)", root) or 0)
        named = re.findall(rb"(%b)(\d+ 0 R)" % _CELL_ID.pattern, root)
        ids = [(numbers[name], numbers[tag]) for name, tag in named]
        for tree, kind, pairs in (
            (self._parent_tree, b"Nums", parents),
            (self._id_tree, b"Names", ids),
        ):
            if pairs:
                leaf = pairs[0][0], pairs[-1][0], kind, b" ".join(map(b" ".join, pairs))
                tree.append(self._new(b"<</Limits[%b %b]/%b[%b]>>" % leaf))

    def _write_packed(self, objects: list[tuple[int, bytes]]) -> None:
        """Write objects compressed together, as tags would otherwise be most of the file."""
        for start in range(0, len(objects), _OBJECTS_A_STREAM):
            index, body, stream = [], bytearray(), len(self._places) // 9
            for at, (number, source) in enumerate(objects[start : start + _OBJECTS_A_STREAM]):
                self._places[9 * number : 9 * number + 9] = _place(2, stream, at)
                index.append(b"%d %d " % (number, len(body)))
                body += source + b"\n"
            head = b"".join(index)
            self._new(_stream(b"/Type/ObjStm/N %d/First %d" % (len(index), len(head)), head + body))

    def _new(self, source: bytes) -> int:
        self._write(number := len(self._places) // 9, source)
        return number

    def _write(self, number: int, source: bytes) -> None:
        self._places[9 * number : 9 * number + 9] = _place(1, self._file.tell())
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, source))


def _objects(pdf: bytes) -> Iterator[bytes]:
    """Yield the source of each object, from number 1."""
    table = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    starts = list(map(int, re.findall(rb"(\d{10}) 00000 n", pdf[table:])))
    in_order = sorted(starts)
    ends = dict(zip(in_order, [*in_order[1:], table], strict=True))
    for start in starts:
        yield pdf[pdf.index(b"\n", start) + 1 : pdf.rindex(b"\nendobj", start, ends[start])]


def _found(pattern: bytes, source: bytes) -> bytes:
    """Return the pattern's group or else its whole match, or nothing."""
    return next(iter(re.findall(pattern, source)), b"")


def _referred(source: bytes, name: bytes) -> int:
    """Return the index of the first object that an entry refers to."""
    return int(_found(rb"/%b[ [](\d+) 0 R" % name, source)) - 1


def _references(numbers: Iterable[int]) -> bytes:
    return b" ".join([b"%d 0 R" % number for number in numbers])


def _place(kind: int, where: int, index: int = 0) -> bytes:
    """Kind 1 is at an offset in the file, and kind 2 at an index in a stream of objects."""
    return (kind << 64 | where << 24 | index).to_bytes(9)


def _stream(entries: bytes, content: bytes) -> bytes:
    packed = zlib.compress(content, 3)
    head = b"<<%b/Filter/FlateDecode/Length %d>>" % (entries, len(packed))
    return head + _STREAM + packed + b"\nendstream"
