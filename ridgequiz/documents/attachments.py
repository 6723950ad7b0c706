"""Names the files that students handed in and only a person can read, such as photos."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from ridgequiz.files import file_names
from ridgequiz.gradebook.class_marks import ClassMarks
from ridgequiz.papers.roster import described
from ridgequiz.submissions.receipt import Receipt


@dataclass(frozen=True)
class Attachment:
    """`name` is as it was handed in, and `path` is its place among the results."""

    owner: str
    name: str
    checksum: str
    path: str


def attachments(
    class_marks: ClassMarks, sent: Mapping[str, Mapping[int, Receipt]]
) -> Iterator[Attachment]:
    """Yield those of the held scripts and of the marked students, whose receipts are `sent`."""
    files: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for held in class_marks.held:
        for file in held.receipt.attachments:
            files[held.name, f"Held {held.noun} {held.name}"].append(file)
    for student in [result.student for result in class_marks.students]:
        for file in [it for receipt in sent[student.id].values() for it in receipt.attachments]:
            files[student.id, described(student)].append(file)
    folders = file_names([label for label, _ in files])
    for folder, ((_, owner), own) in zip(folders, files.items(), strict=True):
        paths = [PurePosixPath(name) for name, _ in own]
        stems = file_names([path.stem for path in paths])
        for stem, path, (name, checksum) in zip(stems, paths, own, strict=True):
            ending = f".{file_names([path.suffix])[0]}" if path.suffix else ""
            yield Attachment(owner, name, checksum, f"attachments/{folder}/{stem}{ending}")
