"""`lattice categories`"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from typer import Option

import lattice
from lattice.categories.settings import FOCUS, Level, Method
from lattice.cli.category_options import Clusters, Focus, Gold, Sentences
from lattice.cli.category_text import aligned, cluster_lines, score_line
from lattice.cli.options import AsJson, Seed, output_option, panel_flag, panel_option
from lattice.cli.output import emit_json, say
from lattice.cli.reading import PlainReading
from lattice.files import check_writable, suffix
from lattice.wording import counted

PICTURES = (".svg", ".png", ".pdf")
PANEL = "Comparing"


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Other texts, whose categories are set beside those of INPUT."""

    growth: Annotated[bool, panel_flag(PANEL, "--growth", "With a half, a quarter… of INPUT.")] = (
        False
    )
    others: Annotated[
        list[str] | None,
        Option("--compare", metavar="OTHER", help="With another corpus.", rich_help_panel=PANEL),
    ] = None
    compare_ages: Annotated[
        str | None,
        panel_option(
            PANEL, "BANDS", "CHAT: with each of these bands of INPUT, such as 1-2,2-3,3-4."
        ),
    ] = None

    def corpora(
        self, corpus: "lattice.Corpus", path: str, reading: PlainReading
    ) -> Iterator[tuple[str, "lattice.Corpus"]]:
        """Each text to compare, with its name."""
        from lattice.categories.growth import growing

        for part in growing(corpus) if self.growth else ():
            yield f"first {len(part.ids) / len(corpus.ids):.0%}", part
        for band in self.compare_ages.split(",") if self.compare_ages else ():
            yield f"age {band.strip()}", replace(reading, age=band.strip()).read(path)
        for other in self.others or ():
            yield other, replace(reading, format=None).read(other)


def categories(
    path: Sentences,
    reading: PlainReading,
    comparison: Comparison,
    outputs: Annotated[
        list[str] | None, output_option("tsv, json, or a dendrogram: svg, png, pdf.")
    ] = None,
    map_file: Annotated[
        str | None, Option("--map", metavar="FILE", help="A map of the words: svg, png or pdf.")
    ] = None,
    method: Annotated[
        Method, Option(help="redington and network are the 1993 paper's.")
    ] = "bootstrap",
    level: Annotated[Level, Option(help="What to cluster.")] = "words",
    focus: Focus = FOCUS,
    clusters: Clusters = None,
    all_words: Annotated[
        bool, Option("--all-words", help="Then place every rarer word in its likeliest cluster.")
    ] = False,
    gold: Gold = None,
    seed: Seed = 0,  # nothing here is random, but a script may pass --seed to every command
    as_json: AsJson = False,
) -> None:
    """Find the categories of words from the contexts in which they occur.

    Example: lattice categories transcripts/ --speaker adults -o words.tsv -o tree.svg
    """
    from lattice.categories.categories import TEXT_FORMATS

    for output in outputs or ():
        check_writable(output, [*TEXT_FORMATS, *PICTURES])
    check_writable(map_file, PICTURES)
    # A phonemic transcript tells its letters apart by their case.
    reading = reading if level == "letters" else reading.folding_case()
    tags = None if gold is None else lattice.read_gold(gold, bool(reading.lowercase))
    find = partial(
        lattice.find_categories, method=method, focus=focus, clusters=clusters, level=level,
        all_words=all_words,
    )  # fmt: skip
    corpus = reading.read(path)
    others = list(comparison.corpora(corpus, path, reading))
    found = find(corpus)
    rows = [_row(name, other, find(other), found, tags) for name, other in others]
    whole = _row(path, corpus, found, found, tags)
    for output in outputs or ():
        save = lattice.draw_dendrogram if suffix(output) in PICTURES else lattice.Categories.save
        save(found, output)
    if map_file is not None:
        lattice.draw_map(found, map_file)
    if as_json:
        emit_json(found.as_json() | whole | {"compared": rows})
    elif rows:
        say(*_comparison_lines([*rows, whole]))
    else:
        say(*_result_lines(found, corpus, tags))


def _row(
    name: str,
    corpus: "lattice.Corpus",
    found: "lattice.Categories",
    reference: "lattice.Categories",
    tags: Mapping[str, str] | None,
) -> dict[str, Any]:
    shares_words = not found.keys().isdisjoint(reference)
    return {
        "corpus": name,
        "tokens": len(corpus.ids),
        "clustered": len(found),
        "agreement": lattice.score_categories(found, reference).v_measure if shares_words else 0.0,
        "score": None if tags is None else lattice.score_categories(found, tags)._asdict(),
    }


def _comparison_lines(rows: list[dict[str, Any]]) -> list[str]:
    measures = {"by_token": "by token", "by_type": "by type", "v_measure": "V-measure"}
    measures = measures if rows[-1]["score"] else {}
    table = [["", "tokens", "clustered", "agreement", *measures.values()]]
    for row in rows:
        figures = [row["agreement"], *(row["score"][measure] for measure in measures)]
        sizes = (f"{row[size]:,}" for size in ("tokens", "clustered"))
        table.append([row["corpus"], *sizes, *(f"{x:.1%}" for x in figures)])
    lines = [*aligned(table), "", "Agreement is the V-measure against the last row's categories."]
    if len({row["clustered"] for row in rows}) > 1:
        lines.append("Fewer words make purer clusters: lower --focus to compare like with like.")
    return lines


def _result_lines(
    found: "lattice.Categories", corpus: "lattice.Corpus", tags: Mapping[str, str] | None
) -> list[str]:
    from lattice.categories.gold import cluster_tags

    labels = [] if tags is None else cluster_tags(found, tags)
    source = counted(len(corpus.ids), "word" if corpus.tokens == "words" else "character")
    lines = [
        *cluster_lines(found, range(len(found.clusters)), labels),
        "",
        f"{found.summary}, from {source} of text by the {found.method} method.",
    ]
    if found.item == "phrase":
        lines.append("⟨w⟩ stands for any word in the category of w.")
    if doubtful := int((found.frequencies < 5).sum()):
        lines.append(f"Seen fewer than 5 times, and so placed on little evidence: {doubtful:,}.")
    if tags is not None:
        lines.append(score_line(lattice.score_categories(found, tags), len(found)))
    return lines
