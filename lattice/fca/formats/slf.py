"""Galicia's SLF: the two counts, the names and rows of 0 and 1, each under a [heading]."""

from lattice.errors import InputError
from lattice.fca.formats import marks
from lattice.fca.formats.marks import Line
from lattice.fca.names import quoted
from lattice.fca.table import Table
from lattice.files import FilePath, write_text
from lattice.wording import counted


def read_slf(path: FilePath) -> Table:
    """The table in an ``.slf`` file."""
    lines = marks.read_lines(path)
    _expect(lines, 0, "[Lattice]", "at the start of an SLF file")
    if len(lines) < 3 or not all(map(marks.is_count, lines[1:3])):
        raise InputError(
            "the numbers of objects and of attributes are missing.",
            "Put them under [Lattice], one on each line.",
            line=lines[0].number + 1,
        )
    height, width = int(lines[1].text), int(lines[2].text)
    attributes = 4 + height
    relation = attributes + 1 + width
    _expect(lines, 3, "[Objects]", "after the counts")
    _expect(lines, attributes, "[Attributes]", f"after the {counted(height, 'object')} declared")
    _expect(lines, relation, "[relation]", f"after the {counted(width, 'attribute')} declared")
    return marks.table_of_marks(
        lines[4:attributes], lines[attributes + 1 : relation], lines[relation + 1 :]
    )


def _expect(lines: list[Line], place: int, heading: str, where: str) -> None:
    if place >= len(lines):
        raise InputError(f"the file ends, but {heading} must come {where}.", line=lines[-1].number)
    if lines[place].text.lower() != heading.lower():
        cause = f"found {quoted(lines[place].text)}, but {heading} must come {where}."
        raise InputError(cause, line=lines[place].number)


def write_slf(table: Table, path: FilePath) -> None:
    """Write an ``.slf`` file."""
    marks.check_cells(table)
    lines = [
        *("[Lattice]", *map(str, table.shape)),
        *("[Objects]", *marks.name_lines(table.objects, "object")),
        *("[Attributes]", *marks.name_lines(table.attributes, "attribute")),
        *("[relation]", *marks.mark_rows(table, "01", " ")),
    ]
    write_text(path, "\n".join(lines) + "\n")
