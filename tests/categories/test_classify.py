import pytest
from planted import planted

from lattice import Classifier, Corpus, InputError


@pytest.mark.parametrize(
    ("method", "sentence", "tag"),
    [
        ("backoff", "d0 wug v0 d1 n1", "n"),
        ("backoff", "p1 v2 d0 wug n3", "a"),
        ("backoff", "d0 unknown wug", "v"),
        ("closest", "p0 wug d0 n0", "v"),
        ("neighbours", "p0 wug d0 n0", "v"),
    ],
)
def test_a_new_word_takes_the_category_of_its_slot(method, sentence, tag):
    classifier = Classifier(planted(), method, focus=60, clusters=6)
    assert classifier.classify(sentence, "wug").cluster == classifier.categories[f"{tag}0"]


def test_with_no_context_the_largest_class_is_likeliest():
    classifier = Classifier(planted(), focus=60, clusters=6)
    guess = classifier.classify("wug", "wug")
    assert guess.cluster == classifier.categories["n0"]
    assert sum(guess.probabilities) == pytest.approx(1)
    assert Classifier(planted(), "closest", focus=60).classify("wug", "wug").cluster is None


def test_an_unseen_word_is_not_its_own_evidence():
    corpus = Corpus.of(["the cat runs", "the dog runs", "the dog sleeps"])
    assert Classifier(corpus, "closest").classify("the cat runs", "cat").closest == ("cat",)
    hidden = Classifier(corpus, "closest", unseen=["cat"])
    assert hidden.classify("the cat runs", "cat").closest == ("dog",)
    assert Classifier(Corpus.of(["a"]), unseen=["a"]).classify("a b", "a").cluster == 0


def test_the_word_must_be_in_the_sentence():
    with pytest.raises(InputError, match="punctuation"):
        Classifier(Corpus.of(["a b"])).classify("a wug.", "wug")
