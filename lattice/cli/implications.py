"""`lattice implications`"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

import typer
from typer import Option

import lattice
from lattice.cli import implication_questions as questions
from lattice.cli.implication_text import implication_lines, implications_as_json
from lattice.cli.options import AsJson, output_option, panel_option, support_option
from lattice.cli.output import emit_json, remark, say
from lattice.cli.source import Source
from lattice.errors import InputError, refuse_given
from lattice.fca.support import least_support
from lattice.files import check_writable, suffix
from lattice.progress import note, report
from lattice.wording import counted

# What is printed for text, unless --top, --json or -o asks for more.
TOP_ON_TEXT = 100

_question = partial(panel_option, "One answer in place of the list")


@dataclass(frozen=True, kw_only=True)
class Listing:
    """Which implications to list, and where."""

    basis: Annotated[
        Literal["canonical", "proper"] | None,
        Option(help="The fewest implications (the default), or every proper premise."),
    ] = None
    min_support: Annotated[
        Any, support_option("Only those that N objects support, or P%. On text, at least 1.")
    ] = None
    min_confidence: Annotated[
        float | None,
        Option(min=0, max=1, metavar="C", help="Add association rules this confident, as in 0.8."),
    ] = None
    min_lift: Annotated[
        float | None, Option(min=0, metavar="L", help="Only those with this lift, as in 1.5.")
    ] = None
    premise: Annotated[
        str | None, Option(metavar="'A, B'", help="Only those whose premise has all of these.")
    ] = None
    conclusion: Annotated[
        str | None, Option(metavar="'A, B'", help="Only those whose conclusion has all of these.")
    ] = None
    top: Annotated[int | None, Option(min=0, metavar="K", help="List only the K best.")] = None
    by: Annotated[
        Literal["support", "confidence", "lift"] | None,
        Option(help="What the list is ranked by. Default: support."),
    ] = None
    output: Annotated[str | None, output_option("Write the list: .imp, .csv, .tsv or .tex.")] = None

    def refuse(self, reason: str, *allowed: str) -> None:
        """Stop at the first option that was given, unless it is allowed."""
        options = {f"--{k.replace('_', '-')}": v for k, v in vars(self).items() if k not in allowed}
        refuse_given(options, reason)

    def filtered(self, found: "lattice.Implications") -> "lattice.Implications":
        """Those that pass the filters."""
        if (self.premise, self.conclusion, self.min_lift) == (None, None, None):
            return found
        names = partial(questions.attribute_names, found.table)
        return found.where(names(self.premise), names(self.conclusion), self.min_lift)


def implications(
    source: Source,
    listing: Listing,
    check: Annotated[
        str | None, _question("'A, B -> C'", "Does it hold, or follow? Status 1 if not.")
    ] = None,
    closure: Annotated[str | None, _question("'A, B'", "All that these attributes imply.")] = None,
    equivalent: Annotated[
        str | None,
        _question("FILE", "Do these implications, or this table, say the same? Status 1 if not."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a basis of implications and the association rules, or check one.

    INPUT may also be a file of implications, with a line such as 'a, b -> c' for each.

    Example: lattice implications animals.cxt --check 'flies, swims -> lays eggs'
    """
    from lattice.fca.implications.files import SUFFIXES

    if asked := [text for text in (check, closure, equivalent) if text is not None]:
        if len(asked) > 1:
            raise InputError("--check, --closure and --equivalent exclude each other.", "Give one.")
        listing.refuse("is for a list, but --check, --closure and --equivalent give one answer")
    check_writable(listing.output, SUFFIXES)
    given = _given_implications(source)
    table = source.table if given is None else given.table
    if closure is not None:
        answer = questions.closure_of(table, given, closure)
    elif check is not None and given is None:
        answer = questions.check_in_table(table, check)
    elif check is not None and given is not None:
        answer = questions.check_entailed(given, check)
    elif equivalent is not None:
        other = _implications_in(equivalent)
        own = lattice.canonical_basis(table) if given is None else given
        answer = questions.compare((str(source.path or source.name), own), (equivalent, other))
    else:
        _list(source, given, listing, as_json)
        return
    if as_json:
        emit_json(answer.as_json)
    else:
        say(*answer.lines)
    if answer.is_no:
        raise typer.Exit(1)


def _given_implications(source: Source) -> "lattice.Implications | None":
    from lattice.fca.implications.files import holds_implications
    from lattice.syntax.inputs import KINDS

    path, format = source.path, source.reading.format
    says_otherwise = source.reading.tokens == "chars" or any(source.table_reading.by_name.values())
    if path is None or says_otherwise or not holds_implications(path, format, KINDS):
        return None
    return lattice.read_implications(path, format=format)


def _implications_in(path: str) -> "lattice.Implications":
    """Those of a file, or the canonical basis if it is a table."""
    from lattice.fca.formats.files import READABLE_SUFFIXES
    from lattice.fca.implications.files import holds_implications

    if suffix(path) in READABLE_SUFFIXES and not holds_implications(path, None, READABLE_SUFFIXES):
        return lattice.canonical_basis(lattice.read_table(path))
    return lattice.read_implications(path)


def _list(
    source: Source, given: "lattice.Implications | None", listing: Listing, as_json: bool
) -> None:
    if given is None:
        basis = _basis(source.table, listing)
    else:
        needs = "needs a table, and this is a file of implications"
        listing.refuse(needs, "premise", "conclusion", "top", "output")
        basis = given.reduced()
    found = {"implications": basis}
    if listing.min_confidence is not None:
        built = source.built(basis.min_support)
        found["association_rules"] = lattice.luxenburger_basis(built, listing.min_confidence)
    kept = {key: listing.filtered(each) for key, each in found.items()}
    top, by = listing.top, listing.by or "support"
    if top is None and basis.table.nouns[0] == "string" and not as_json and not listing.output:
        top = TOP_ON_TEXT
    shown = {key: _spelled_out(each.ranked(by, top)) for key, each in kept.items()}
    if listing.output is not None:
        every = [implication for each in shown.values() for implication in each]
        lattice.Implications.of(basis.table, every).ranked(by).save(listing.output)
        remark(f"Wrote {listing.output}.")
    if as_json:
        listed = {key: implications_as_json(each) for key, each in shown.items()}
        emit_json({**listed, "count": len(kept["implications"]), "min_support": basis.min_support})
        return
    for each in filter(None, shown.values() if listing.output is None else ()):
        say(*implication_lines(each, by == "lift" or listing.min_lift is not None), "")
    say(*_verdict(found, given, listing))
    if any(len(kept[key]) < len(found[key]) for key in found):
        say(f"The filters keep {' and '.join(f'{len(each):,}' for each in kept.values())} of them.")
    if top is not None and any(len(each) > top > 0 for each in kept.values()):
        best = "first" if given else "best supported" if by == "support" else f"best by {by}"
        say(f"The {top:,} {best} are listed; --top K lists more.")


def _basis(table: "lattice.Table", listing: Listing) -> "lattice.Implications":
    from lattice.fca.implications.basis import supported_basis

    is_text = table.nouns[0] == "string"
    least = least_support(listing.min_support or 0, len(table.objects))
    least = max(least, int(is_text or listing.min_confidence is not None))
    # A slip in a name should not wait for the search.
    questions.attribute_names(table, listing.premise)
    conclusion = questions.attribute_names(table, listing.conclusion)
    if listing.basis == "proper":
        return lattice.proper_premises(table, least, conclusion or None)
    if listing.min_support is not None or not is_text:
        return lattice.canonical_basis(table, least)
    basis = supported_basis(table)
    if basis.min_support > 1:
        note(
            f"Those that fewer than {basis.min_support} strings support are too many, "
            "and are left out. --min-support N sets the bar yourself."
        )
    return basis


def _spelled_out(found: "lattice.Implications") -> "list[lattice.Implication]":
    from lattice.fca.implications.files import check_listable

    check_listable(found)
    listed: list[lattice.Implication] = []
    for implication in found:
        report("listed", len(listed), len(found))
        listed.append(implication)
    return listed


def _verdict(
    found: "dict[str, lattice.Implications]", given: "lattice.Implications | None", listing: Listing
) -> Iterator[str]:
    basis, name = found["implications"], "the canonical basis"
    count, is_whole = counted(len(basis), "implication"), True
    if listing.basis == "proper":
        is_whole = not listing.conclusion
        name = "the basis of proper premises" if is_whole else "proper premises of that conclusion"
    if given is not None:
        yield f"{count}: {name} of the {len(given):,} given. The same follow from both."
    elif basis.min_support:
        yield f"{count}: {name}, from a support of {basis.min_support:,} up."
    else:
        yield f"{count}: {name}." + " All that hold in the table follow from it." * is_whole
    if basis.table.nouns[0] == "string":
        yield "Whatever fits the contexts on the left fits those on the right, in this table."
    if (rules := found.get("association_rules")) is not None:
        yield f"{counted(len(rules), 'association rule')}: the Luxenburger basis."
