"""Makes the receipt for each page that is seen: whose it is and what it says, or why it is held."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from msgspec.structs import replace

from ridgequiz.files import checksum
from ridgequiz.papers.page_codes import WORKING, PageCode, page_code
from ridgequiz.papers.paper import Key, Paper, Student, part_heading
from ridgequiz.papers.roster import described
from ridgequiz.scanning.answers import read_page
from ridgequiz.scanning.pages import Sighting
from ridgequiz.scanning.pictures import adds_ink, same_strokes
from ridgequiz.scanning.student_ids import IdMatcher, WrittenId
from ridgequiz.submissions.receipt import Receipt, ScannedPage
from ridgequiz.submissions.script import Ink, Notice

TWICE = "Pages scanned twice"
_UNREAD = "Its page could not be read, so this is a picture of all of it."


@dataclass(frozen=True)
class Entered:
    """A page's receipt, then any earlier ones that it changes, and the pictures that they name."""

    receipts: Sequence[Receipt]
    pictures: Sequence[bytes] = ()


class Clerk:
    """`earlier` are the receipts that stand, and `picture` fetches one of theirs by checksum."""

    def __init__(
        self, key: Key, earlier: Iterable[Receipt], ids: IdMatcher, picture: Callable[[str], bytes]
    ) -> None:
        self._key, self._ids, self._picture = key, ids, picture
        self._pages: defaultdict[str, dict[str, Receipt]] = defaultdict(dict)  # by owner, content
        self._by_id: defaultdict[str, dict[str, Receipt]] = defaultdict(dict)  # by digits, content
        for receipt in earlier:
            self._note(receipt)

    def enter(
        self, blank: Receipt, seen: Sighting, before: Receipt | None, sender: Student | None
    ) -> Entered:
        """Fill in a receipt that has only its source.

        `before` is the last page with a code, and `sender` the student in whose folder it is.
        """
        paper = self._key.paper(seen.code.paper) if seen.code else None
        if seen.blank:
            return Entered([_with_page(blank, blank=True)])
        if seen.code is None:
            entered = _with_picture(replace(blank, held=seen.fault), seen)
        elif not (paper and _is_of(seen.code, paper)):
            why = "has another student or layout in this key" if paper else "is not in this key"
            cause = (
                f"It is from another exam or printing: sheet {seen.code.paper} {why}. Grade it "
                "in the folder that it was printed from, and discard it here."
            )
            entered = _with_picture(replace(blank, held=cause), seen)
        else:
            receipt = replace(
                _with_page(blank, number=seen.code.page),
                code=paper.id,
                student=paper.student,
                paper=paper.id,
                problems=paper.fingerprints,
            )
            if sender and paper.student and sender.id != paper.student.id:
                receipt = replace(receipt, moodle_folder="")  # or feedback could go astray
            if seen.code.page == WORKING:
                unowned = f"It is a page of working on sheet {paper.id}, which names no student."
                entered = _with_picture(
                    replace(receipt, held="" if paper.student else unowned), seen
                )
            elif seen.answers is None:
                entered = self._unread(receipt, paper, seen)
            else:
                entered = self._read(receipt, paper, seen, before, sender)
        for receipt in entered.receipts:
            self._note(receipt)
        return entered

    def _unread(self, receipt: Receipt, paper: Paper, seen: Sighting) -> Entered:
        """Hold it so that, if a person assigns it, they can type each answer from its picture."""
        if first := self._counting(receipt):
            return _with_picture(_superseded(receipt, first), seen)
        assert paper.layout and receipt.page
        places = paper.layout.pages[receipt.page.number - 1]
        whole = Ink(checksum(seen.picture), False, _UNREAD)
        held = replace(
            receipt,
            answers=tuple([{} for _ in paper.summaries]),
            ink={part_heading(it.question, it.part): whole for it in places},
            held=f"It is {_named(receipt)}. {seen.fault}",
        )
        return _with_picture(_with_page(held, unread=True), seen)

    def _read(
        self,
        receipt: Receipt,
        paper: Paper,
        seen: Sighting,
        before: Receipt | None,
        sender: Student | None,
    ) -> Entered:
        assert paper.layout and receipt.page and seen.answers is not None
        places = paper.layout.pages[receipt.page.number - 1]
        pictures, found = [picture for _, picture in seen.answers], WrittenId()
        if seen.student_id:
            written, picture = seen.student_id
            found = self._ids.match(written, _student_before(receipt, before))
            receipt = self._with_id(receipt, found, picture)
            pictures.append(picture)
        others = [it.answers for it in self._same_copy(receipt) if it.ink]
        answers, ink = read_page(paper, places, seen.answers, others)
        receipt = replace(receipt, answers=answers, ink=ink)
        if seen.remark:
            said = f"{receipt.source} is {_named(receipt)}. It {seen.remark}."
            receipt = _with_page(receipt, notices=(Notice("Pages to check", said),))
        if sender and paper.student and sender.id != paper.student.id:
            held = f"It is {_named(receipt)}, but is filed under {described(sender)}."
            suggested = paper.student.id, sender.id
            receipt = replace(receipt, student=None, held=f"{held} Say whose it is.")
            return Entered([_with_page(receipt, suggested=suggested)], pictures)
        if found.likeliest and (rivals := self._rivals(receipt, found.likeliest, pictures[-1])):
            own = _disputed(receipt, rivals[0], found.student) if found.student else receipt
            earlier = [_disputed(it, receipt, found.likeliest) for it in rivals if not it.held]
            return Entered([own, *earlier], pictures)
        if first := self._counting(receipt):
            return self._second_scan(receipt, first, paper, pictures)
        unread = [it for it in self._same_page(receipt) if it.held and it.page and it.page.unread]
        mended = [_superseded(it, receipt) for it in unread if receipt.student]
        return Entered([receipt, *mended], pictures)

    def _with_id(self, receipt: Receipt, found: WrittenId, picture: bytes) -> Receipt:
        receipt = _with_page(
            replace(receipt, student=found.student),
            student_id=found.digits,
            id_confident=found.confident,
            id_picture=_file("student id", picture),
            suggested=tuple([it.id for it in found.likely]),
        )
        doubt = found.doubt
        if found.student:
            papers = {it.paper for it in self._pages[_owner(receipt)].values() if not it.held}
            if other := papers - {receipt.paper}:
                doubt = f"It has the id of {described(found.student)}, who sat sheet {min(other)}."
        return _held_for_its_id(receipt, doubt) if doubt else receipt

    def _rivals(self, receipt: Receipt, student: Student, id_picture: bytes) -> list[Receipt]:
        """Return the other pieces of paper that claim to be the same page of this student's."""
        assert receipt.page
        return [
            it
            for it in self._by_id[receipt.page.student_id].values()
            if it.page
            and it.page.id_picture
            and it.page.number == receipt.page.number
            and it.content != receipt.content
            and (it.student or student).id == student.id
            and (
                it.paper != receipt.paper
                or not same_strokes(self._picture(it.page.id_picture[1]), id_picture)
            )
        ]

    def _second_scan(
        self, receipt: Receipt, first: Receipt, paper: Paper, pictures: Sequence[bytes]
    ) -> Entered:
        """Leave the first as it is, with its decisions, and hold whatever this one adds to it."""
        by_checksum = {checksum(picture): picture for picture in pictures}
        differ = list(self._differences(receipt, first, paper, by_checksum))
        again = f"{_named(receipt)}, which was read from {first.source}"
        if not differ:
            said = f"{receipt.source} is {again}. It adds nothing, and is not used."
            unused = Receipt(receipt.content, receipt.file, receipt.source, page=receipt.page)
            return Entered([_with_page(unused, notices=(Notice(TWICE, said),))])
        if receipt.held:
            said = f"{receipt.held} {first.source} is the same page with that id, but differs."
            return Entered([replace(receipt, held=said)], pictures)
        held = (
            f"It is a second scan of {again}, and it differs in {', '.join(differ)}. Assign it to "
            "use its reading of those, or discard it."
        )
        receipt = replace(receipt, held=held)
        if paper.student:  # or else it may be someone else's whole page, under a wrong id
            answers = [
                {id: text for id, text in texts.items() if part_heading(number, id) in differ}
                for number, texts in enumerate(receipt.answers, 1)
            ]
            ink = {heading: receipt.ink[heading] for heading in differ}
            receipt = replace(receipt, answers=tuple(answers), ink=ink)
        files = [_file(heading, by_checksum[receipt.ink[heading].image]) for heading in differ]
        receipt = replace(receipt, attachments=tuple(files))
        kept = [by_checksum[it.image] for it in receipt.ink.values()]
        return Entered([receipt], kept if paper.student else pictures)

    def _differences(
        self, receipt: Receipt, first: Receipt, paper: Paper, pictures: dict[str, bytes]
    ) -> Iterator[str]:
        """Yield the heading of each answer in which a second scan shows what the first did not."""
        assert paper.layout and receipt.page
        for place in paper.layout.pages[receipt.page.number - 1]:
            heading = part_heading(place.question, place.part)
            old, new = (it.answers[place.question - 1].get(place.part) for it in (first, receipt))
            was, now = first.ink.get(heading), receipt.ink[heading]
            unlike = was is None or bool(new and new != old)
            if was and not (unlike or now.confident or now.image == was.image):
                unlike = adds_ink(self._picture(was.image), pictures[now.image])
            if unlike:
                yield heading

    def _counting(self, receipt: Receipt) -> Receipt | None:
        """Return the first scan of the same page, unless that could not be read."""
        read = (it for it in self._same_page(receipt) if it.ink and it.page)
        return next((it for it in read if not (it.held and it.student)), None)

    def _same_page(self, receipt: Receipt) -> list[Receipt]:
        assert receipt.page
        number = receipt.page.number
        return [it for it in self._same_copy(receipt) if it.page and it.page.number == number]

    def _same_copy(self, receipt: Receipt) -> list[Receipt]:
        pages = self._pages[_owner(receipt)].values()
        return [it for it in pages if it.paper == receipt.paper and it.content != receipt.content]

    def _note(self, receipt: Receipt) -> None:
        if receipt.page and (owner := _owner(receipt)):
            self._pages[owner][receipt.content] = receipt
        if receipt.page and receipt.page.id_picture and receipt.ink:
            with_id = self._by_id[receipt.page.student_id]
            earlier = with_id.get(receipt.content)
            if earlier and _owner(earlier) != _owner(receipt):
                self._pages[_owner(earlier)].pop(receipt.content, None)
            with_id[receipt.content] = receipt


def with_neighbours(receipt: Receipt, before: Receipt | None, after: Receipt | None) -> Receipt:
    """Suggest, for a page with no code, the students of the nearest pages that have one."""
    sides = [
        (word, it, it.student)
        for word, it in (("after", before), ("before", after))
        if it and it.student
    ]
    if not sides:
        return receipt
    students = {student.id: student for _, _, student in sides}
    where = " and ".join(f"{word} {it.source}" for word, it, _ in sides)
    whose = " or ".join(map(described, students.values()))
    receipt = replace(receipt, held=f"{receipt.held} It comes {where}, so it may be from {whose}.")
    return _with_page(receipt, suggested=tuple(students))


def _disputed(receipt: Receipt, rival: Receipt, student: Student) -> Receipt:
    """Hold both pages, since the first to come is no likelier to be the student's own."""
    doubt = (
        f"It has the id of {described(student)}, but so, it seems, has {rival.source}, which is "
        "another copy of that page. Say whose each is."
    )
    # Or assigning it to its writer would take along the held pages of the id's owner.
    return _held_for_its_id(_with_page(receipt, id_confident=False), doubt)


def _held_for_its_id(receipt: Receipt, doubt: str) -> Receipt:
    assert receipt.page and receipt.page.id_picture
    receipt = replace(receipt, student=None, attachments=(receipt.page.id_picture,))
    return replace(receipt, held=f"It is {_named(receipt)}. {doubt}")


def _is_of(code: PageCode, paper: Paper) -> bool:
    if paper.layout is None or code.page > len(paper.layout.pages):
        return False
    return code == page_code(paper, code.page)


def _owner(receipt: Receipt) -> str:
    """Return what is the same for one student's pages, or "" if nothing is."""
    if receipt.student:
        return f"student {receipt.student.id}"
    page = receipt.page
    return f"digits {page.student_id}" if page and page.id_confident and receipt.held else ""


def _student_before(receipt: Receipt, before: Receipt | None) -> Student | None:
    if not (before and before.page and receipt.page and before.paper == receipt.paper):
        return None
    return before.student if before.page.number + 1 == receipt.page.number else None


def _named(receipt: Receipt) -> str:
    assert receipt.page
    whose = f" for {described(receipt.student)}" if receipt.student else ""
    return f"page {receipt.page.number} of answer sheet {receipt.paper}{whose}"


def _superseded(unread: Receipt, read: Receipt) -> Receipt:
    """Return a scan that could not be read as just a picture, since a better one stands."""
    said = f"{unread.source} could not be read, but {read.source} is the same {_named(read)}."
    return _with_page(replace(unread, held="", answers=(), ink={}), notices=(Notice(TWICE, said),))


def _with_page(receipt: Receipt, **changes: object) -> Receipt:
    return replace(receipt, page=replace(receipt.page or ScannedPage(), **changes))


def _with_picture(receipt: Receipt, seen: Sighting) -> Entered:
    if not seen.picture:
        return Entered([receipt])
    file = _file(PurePosixPath(receipt.source).name.replace(".", " "), seen.picture)
    return Entered([replace(receipt, attachments=(file,))], [seen.picture])


def _file(stem: str, picture: bytes) -> tuple[str, str]:
    return f"{stem}.{'png' if picture[1:4] == b'PNG' else 'jpg'}", checksum(picture)
