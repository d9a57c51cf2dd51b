"""`lattice classify`"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import lattice
from lattice.categories.settings import FOCUS, Guessing
from lattice.cli.category_options import Clusters, Focus, Gold, Sentences
from lattice.cli.category_text import cluster_lines
from lattice.cli.options import AsJson, Seed
from lattice.cli.output import emit_json, remark, say
from lattice.cli.reading import PlainReading
from lattice.tokens import Preprocessing
from lattice.view.plots.cluster_line import sample
from lattice.wording import listed

if TYPE_CHECKING:
    from lattice.categories.classify import Guess

WORTH_NAMING = 0.05


def classify(
    path: Sentences,
    sentence: Annotated[str, Argument(help="One use of the word.", show_default=False)],
    word: Annotated[str, Option(metavar="W", help="The word to classify.", show_default=False)],
    reading: PlainReading,
    method: Annotated[
        Guessing, Option(help="closest and neighbours are the 1993 paper's.")
    ] = "backoff",
    focus: Focus = FOCUS,
    clusters: Clusters = None,
    gold: Gold = None,
    seed: Seed = 0,  # nothing here is random, but a script may pass --seed to every command
    as_json: AsJson = False,
) -> None:
    """Give the category of a new word from one use.

    Example: lattice classify speech.txt "john glinned the dog" --word glinned
    """
    from lattice.categories.classify import position_of
    from lattice.categories.gold import cluster_tags

    reading = reading.folding_case()
    tokens = Preprocessing(bool(reading.lowercase), reading.prose).split(sentence, reading.tokens)
    word = tokens[position_of(word.lower() if reading.lowercase else word, tokens)]
    gold_tags = None if gold is None else lattice.read_gold(gold, bool(reading.lowercase))
    corpus = reading.read(path)
    if strangers := sorted(set(tokens).difference(corpus.vocabulary, [word])):
        remark(f"The corpus never has {listed(f'“{token}”' for token in strangers)}.")
    classifier = lattice.Classifier(corpus, method, focus, clusters, unseen=[word])
    guess, found = classifier.classify(tokens, word), classifier.categories
    tags = [] if gold_tags is None else cluster_tags(found, gold_tags)
    cluster = guess.cluster
    if as_json:
        members = () if cluster is None else found.clusters[cluster]
        tag = tags[cluster] if tags and cluster is not None else None
        emit_json({"word": word, "words": members, "tag": tag} | guess._asdict())
    else:
        say(*_guess_lines(word, guess, found, tags))
    if cluster is None:
        raise Exit(1)


def _guess_lines(
    word: str, guess: "Guess", found: "lattice.Categories", tags: list[str]
) -> list[str]:
    if guess.cluster is None:
        return ["No answer: the paper's methods need one of the commonest words within two places."]
    tag = f" ({tags[guess.cluster]})" if tags else ""
    answer = f"{word} goes with cluster {guess.cluster}{tag}: {sample(found, guess.cluster)}"
    if guess.closest:
        return [answer, "", f"Likeliest in that context: {', '.join(guess.closest)}."]
    chances = guess.probabilities
    likely = [k for k in range(len(chances)) if chances[k] >= min(WORTH_NAMING, max(chances))]
    likely.sort(key=lambda cluster: -chances[cluster])
    lines = zip(likely, cluster_lines(found, likely, tags), strict=True)
    return [answer, "", *(f"{chances[cluster]:4.0%}  {line}" for cluster, line in lines)]
