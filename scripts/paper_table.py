"""Table 1 of Redington, Chater & Finch (1993), beside the same test of each of our classifiers.

The new words are the first 100 seen 70 to 77 times. Each of their uses is classified alone, from
two words to either side. A cluster counts as the commonest gold tag of its words.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from measure import arguments, print_header, print_row

import lattice
from lattice.categories.classify import Guess
from lattice.categories.gold import cluster_tags
from lattice.categories.settings import Guessing

PUBLISHED = {"closest": (55.7, 6.6, 19.7, 54.8), "neighbours": (86.9, 11.7, 49.4, 64.9)}
CELLS = [(tag, guess) for tag in ("NOUN", "VERB") for guess in ("NOUN", "VERB")]
METHODS: tuple[Guessing, ...] = ("closest", "neighbours", "backoff")


def new_words(corpus: lattice.Corpus) -> set[str]:
    counts = zip(corpus.vocabulary, corpus.frequencies.tolist(), strict=True)
    ranked = sorted((-count, word) for word, count in counts if 70 <= count <= 77)
    return {word for _, word in ranked[:100]}


def guessed_tag(guess: Guess, categories: lattice.Categories, tags: list[str]) -> str:
    """As in the paper, neighbours vote for noun or verb, not for one cluster of nouns or verbs."""
    if votes := [tags[categories[word]] for word in guess.closest]:
        return max(votes, key=votes.count)
    return "" if guess.cluster is None else tags[guess.cluster]


def rows(path: Path, gold: dict[str, str]) -> Iterator[tuple[str, list[float]]]:
    corpus = lattice.read_corpus(path)
    words = new_words(corpus)
    uses = [(each, at) for each in corpus for at, word in enumerate(each) if word in words]
    stream = [word for sentence in corpus for word in sentence]
    # The paper's methods know no sentence edges: their contexts run on into the next utterance.
    windows = [
        (stream[max(at - 2, 0) : at + 3], min(at, 2))
        for at, word in enumerate(stream)
        if word in words
    ]
    right = [gold.get(sentence[at]) for sentence, at in uses]
    for method in METHODS:
        classifier = lattice.Classifier(corpus, method, unseen=words)
        found = classifier.categories
        tags = cluster_tags(found, gold)
        answers = classifier.classify_all(windows if method in PUBLISHED else uses)
        guesses = [guessed_tag(guess, found, tags) for guess in answers]
        table = Counter(zip(right, guesses, strict=True))
        yield method, [100 * table[cell] / right.count(cell[0]) for cell in CELLS]


def main() -> None:
    childes = arguments(__doc__).parse_args().data / "corpora" / "childes"
    gold = lattice.read_gold(childes / "gold.tsv")
    print_header(["corpus", "method", *(f"{a.lower()}s as {b.lower()}s" for a, b in CELLS)])
    for method, published in PUBLISHED.items():
        print_row(["the paper's", method, *published])
    for sample in ("adults", "adults-b"):
        for method, figures in rows(childes / f"{sample}.txt.gz", gold):
            print_row([sample, method, *figures])


if __name__ == "__main__":
    main()
