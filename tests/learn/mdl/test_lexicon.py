import numpy as np
import pytest
from small_rules import rules_from

import lattice
from lattice import Corpus, Grammar
from lattice.budget import Budget
from lattice.learn.mdl import learn, settings
from lattice.learn.mdl.description import Evidence, Objective
from lattice.learn.mdl.lexicon.blocks import reclassified
from lattice.learn.mdl.lexicon.classes import word_classes
from lattice.learn.mdl.lexicon.membership import shares_of_classes
from lattice.learn.mdl.lexicon.phrases import reattached, with_named_phrases
from lattice.learn.mdl.lexicon.places import place_table
from lattice.learn.mdl.lexicon.splitting import split_classes
from lattice.learn.mdl.lexicon.tagged import Tagged
from lattice.learn.mdl.sample import Sample
from lattice.learn.mdl.spelling import bare_grammar
from lattice.learn.task import Task


def grammar_of(rules, **sizes):
    """Each keyword is a class of so many words, which are its name and a number."""
    classes = [
        f"{name} -> " + " | ".join(f"'{name}{k}'" for k in range(n)) for name, n in sizes.items()
    ]
    return Grammar.from_text("\n".join([*rules.split(";"), *classes]))


def tagged_as(grammar, size, **letters):
    """A sample, with each word in the class of the letter that is given for it or for its stem."""
    corpus = Corpus.of(grammar.generate(size, max_length=20))
    found = [letters.get(word) or letters[word.rstrip("0123456789")] for word in corpus.vocabulary]
    return Tagged(corpus, np.array(["abcd".index(letter) for letter in found])[corpus.ids])


def classes_in(tagged):
    words = np.array(tagged.corpus.vocabulary)
    return {frozenset(words[counts > 0]) for counts in tagged.counts.T}


def words(**sizes):
    return frozenset(f"{name}{k}" for name, n in sizes.items() for k in range(n))


REQUESTS = grammar_of(
    "S -> show the NP; NP -> flight | NP from city",
    show=5,
    the=5,
    flight=50,
    city=95,
    **{"from": 5},
)


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(settings, "ROUND_STEPS", 2e8)


def test_the_first_classes_are_those_that_made_the_text():
    corpus = Corpus.of(REQUESTS.generate(1000))
    kinds = [word.rstrip("0123456789") for word in corpus.vocabulary]
    classes = word_classes(corpus).tolist()
    assert len(set(zip(kinds, classes, strict=True))) == len(set(classes)) == 5


def test_a_word_moves_to_the_class_that_the_rules_need_or_gets_two():
    grammar = grammar_of("S -> det noun verb; verb -> 'noun0'", det=2, noun=6, verb=5)
    tagged = tagged_as(grammar, 300, det="a", noun="b", verb="c", verb1="b")
    noise = dict.fromkeys(tagged.strings, 1e-4)
    found = reclassified(tagged, place_table(tagged, rules_from("S>abc"), noise, 0))
    assert classes_in(found.tagged) == {words(det=2), words(noun=6), words(verb=5, noun=1)}


def test_a_class_falls_apart_when_its_places_hold_different_words():
    grammar = grammar_of("S -> he sees him | name sees name", he=2, him=2, name=3, sees=3)
    tagged = tagged_as(grammar, 300, he="a", him="a", name="a", sees="b")
    found = reclassified(tagged, place_table(tagged, rules_from("S>aba"), {}, 0))
    assert classes_in(found.tagged) == {words(he=2, name=3), words(him=2, name=3), words(sees=3)}


def test_classes_are_split_by_agreement_at_a_distance():
    rules = "S -> dog M runs | dogs M run; M -> x | x M"
    grammar = grammar_of(rules, dog=6, dogs=6, runs=5, run=5, x=4)
    tagged = tagged_as(grammar, 400, dog="a", dogs="a", runs="b", run="b", x="c")
    split, _ = split_classes(tagged, rules_from("S>aAb A>c A>cA"), 0)
    expected = {words(dog=6), words(dogs=6), words(runs=5), words(run=5), words(x=4)}
    assert classes_in(split) == expected


def test_a_modifier_moves_to_the_phrase_whose_probabilities_it_fits():
    truth = rules_from("S>aA A>b A>cA A>Ad")
    sentences = Corpus.of(bare_grammar(truth).generate(3000, max_length=10)).counts()
    sample = Sample({"".join(s): n for s, n in sentences.items()})
    evidence = Evidence(sample, Budget(), Objective(urn=False))
    assert reattached(rules_from("S>aA A>b A>cA S>Sd"), evidence).keys() == truth.keys()


def test_a_modifier_gets_a_nonterminal():
    rules = with_named_phrases(rules_from("S>a S>SbA A>c A>d"))
    assert rules.keys() == rules_from("S>a S>SB B>bA A>c A>d").keys()


def test_a_large_vocabulary_is_learnt_and_an_unknown_word_is_parsed_by_its_context(brief):
    grammar = lattice.learn(REQUESTS.generate(1500))
    fresh = REQUESTS.generate(50, seed=1)
    assert all(grammar.accepts_all(fresh))
    assert all(REQUESTS.accepts_all(grammar.generate(50)))
    assert grammar.accepts("show0 the0 flight0 from0 timbuktu")
    assert not grammar.accepts("show0 the0 flight0 timbuktu")


def test_a_negative_sentence_steers_the_search_over_classes(brief):
    def trip(stops, k):
        return ("show0", "the0", f"flight{k}", *("from0", f"city{k}") * stops)

    sample = Corpus.of([s for s in REQUESTS.generate(1500) if len(s) != len(trip(5, 0))])
    assert len(sample.vocabulary) > settings.MOST_WORDS
    assert learn(Task(sample)).accepts(trip(5, 1))
    steered = learn(Task(sample, negative=(trip(5, 0),)))
    assert steered.accepts_all([trip(2, 1), trip(5, 1)]) == [True, False]


def test_with_no_time_a_large_vocabulary_is_still_derived():
    sample = REQUESTS.generate(600)
    grammar = lattice.learn(sample, time_limit=0)
    assert all(grammar.accepts_all(sample))
    assert "cut short" in grammar.origin.basis


def test_a_word_takes_a_second_class_only_if_enough_of_its_tokens_need_it():
    word_of_token = np.repeat([0, 1], 20)
    needs_second = np.isin(np.arange(40), [0, 20, 21, 22, 23, 24])
    likelihoods = np.eye(2)[needs_second.astype(int)]
    shares = shares_of_classes(word_of_token, likelihoods, np.full(40, 1e-3), np.full(2, 4.0), 2.0)
    assert shares.ravel() == pytest.approx([1, 0, 0.75, 0.25], abs=0.01)
