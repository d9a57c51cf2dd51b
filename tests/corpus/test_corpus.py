from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lattice import Corpus

SENTENCES = st.lists(st.lists(st.sampled_from("abcd"), max_size=4).map(tuple), max_size=8)


@given(SENTENCES, st.slices(8))
def test_a_corpus_behaves_as_the_list_of_its_sentences(sentences, part):
    corpus = Corpus.of(sentences)
    assert list(corpus) == [corpus[i - len(corpus)] for i in range(len(corpus))] == sentences
    assert corpus.counts() == Counter(sentences)
    assert corpus[part] == Corpus.of(sentences[part])
    assert set(corpus[part].vocabulary) == {word for each in sentences[part] for word in each}


@given(SENTENCES)
def test_respelling_merges_words_and_their_frequencies(sentences):
    corpus = Corpus.of(sentences)
    merged = corpus.respell(word.replace("b", "a") for word in corpus.vocabulary)
    expected = Counter(word.replace("b", "a") for each in sentences for word in each)
    assert dict(zip(merged.vocabulary, merged.frequencies, strict=True)) == expected


def test_one_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError):
        Corpus.of("the man died")
