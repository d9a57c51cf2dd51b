"""`lattice explore`"""

import os
import sys
from typing import Annotated

from typer import Argument, Option

import lattice
from lattice.cli.implication_text import implication_lines, implications_as_json
from lattice.cli.options import AsJson, output_option
from lattice.cli.output import emit_json, prompt, remark, say
from lattice.cli.reading import Format
from lattice.cli.table_reading import TableReading
from lattice.errors import InputError
from lattice.fca.names import name_list, quoted, split_names
from lattice.files import check_writable
from lattice.wording import counted


def explore(
    path: Annotated[
        str,
        Argument(metavar="TABLE", help="The attributes, and any objects known so far."),
    ],
    reading: TableReading,
    state: Annotated[
        str | None,
        Option(metavar="FILE", help="Keep the answers here. Default: TABLE.exploration.json."),
    ] = None,
    background: Annotated[
        str | None,
        Option(metavar="FILE", help="Implications that are known to hold, and are not asked."),
    ] = None,
    output: Annotated[
        str | None, output_option("Write the table with its counterexamples.")
    ] = None,
    format: Format = None,
    as_json: AsJson = False,
) -> None:
    """Confirm or refute each implication in turn, until the table is complete for its domain.

    Every answer is saved at once. Stop at any time; the same command goes on from there.

    Example: lattice explore animals.cxt -o complete.cxt
    """
    from lattice.fca.formats.files import TABLE_SUFFIXES

    table, state = reading.read(path, format), state or f"{path}.exploration.json"
    check_writable(state, [".json"], resumed=True)
    check_writable(output, TABLE_SUFFIXES)
    known = () if background is None else lattice.read_implications(background, table.attributes)
    exploration = lattice.Exploration(table, known)
    if os.path.exists(state):
        exploration = lattice.Exploration.resume(table, state, known)
        remark(f"Going on from {counted(len(exploration.answers), 'answer')} in {state}.")
    _interview(exploration, state)
    if output is not None:
        lattice.write_table(exploration.table, output)
    _conclude(exploration, state, as_json)


def _interview(exploration: "lattice.Exploration", state: str) -> None:
    while (question := exploration.question) is not None:
        remark(f"\n{len(exploration.answers) + 1}. {_worded(question)}")
        try:
            _take_answer(exploration, question)
        except InputError as error:
            remark(str(error))
        except EOFError:
            remark("")
            return
        else:
            exploration.save(state)


def _worded(question: "lattice.Implication") -> str:
    premise, conclusion = (
        name_list(question.table.attributes, side)
        for side in (question.premise_columns, question.conclusion_columns)
    )
    if not premise:
        return f"Does everything have [{conclusion}]?"
    asked = f"Does everything with [{premise}] also have [{conclusion}]?"
    return asked if question.support else f"{asked}\n   Say yes if nothing can have [{premise}]."


def _take_answer(exploration: "lattice.Exploration", question: "lattice.Implication") -> None:
    match _ask("yes, no, undo or quit: ").lower():
        case "y" | "yes":
            exploration.accept()
        case "n" | "no":
            name = _ask("Name a counterexample: ")
            if not name:
                raise InputError("A counterexample needs a name.")
            attributes = question.table.attributes
            others = sorted(set(range(len(attributes))).difference(question.premise_columns))
            remark(f"Which of these does it have? {name_list(attributes, others)}")
            text = _ask("With commas between, ? after any that you do not know, or nothing: ")
            exploration.refute(name, *_had_and_unknown(text, set(attributes)))
        case "u" | "undo":
            exploration.undo()
        case "q" | "quit":
            raise EOFError
        case _:
            raise InputError("Answer y, n, u or q.")


def _had_and_unknown(text: str, attributes: set[str]) -> tuple[list[str], list[str]]:
    def is_name(name: str) -> bool:
        return name in attributes or name.removesuffix("?").rstrip() in attributes

    names = split_names(text, is_name)
    unknown = [name for name in names if name.endswith("?") and name not in attributes]
    return [name for name in names if name not in unknown], [name[:-1].rstrip() for name in unknown]


def _ask(question: str) -> str:
    line = prompt(question).strip()
    if not sys.stdin.isatty():
        remark(line)
    if any("\ud800" <= character <= "\udfff" for character in line):
        raise InputError("That was not UTF-8 text.")
    return line


def _conclude(exploration: "lattice.Exploration", state: str, as_json: bool) -> None:
    accepted, complete = exploration.accepted, exploration.question is None
    if as_json:
        emit_json(
            {
                "complete": complete,
                "implications": implications_as_json(accepted),
                "counterexamples": exploration.counterexamples,
                "unknown": exploration.unknown,
            }
        )
        return
    tally = (
        f"{counted(len(accepted), 'implication')} accepted, "
        f"{counted(len(exploration.counterexamples), 'counterexample')} added."
    )
    if complete:
        say("", *implication_lines(accepted), "", f"The exploration is complete: {tally}")
    elif exploration.answers:
        say(
            f"Stopped: {tally}", f"The answers are in {state}; the same command goes on from there."
        )
    else:
        say("Stopped before the first answer.")
    for name, attributes in exploration.unknown.items():
        say(f"Still unknown of {quoted(name)}: {name_list(attributes, range(len(attributes)))}.")
