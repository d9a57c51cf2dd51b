import gzip
import json
import re
import subprocess
import sys
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lattice import InputError, lines, listening, read_corpus
from lattice.corpus import collect

TREEBANK = """\
# text = Don't pay 10 000
1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_
1\tDo\tdo\tAUX\t_\t_\t3\taux\t_\t_
2\tn't\tnot\tPART\t_\t_\t3\tadvmod\t_\t_
3\tpay\tpay\tVERB\t_\t_\t0\troot\t_\t_
3.1\tpay\tpay\tVERB\t_\t_\t_\t_\t_\t_
4\t10 000\t10 000\tNUM\t_\t_\t3\tobj\t_\t_

1\t#\t#\tSYM\t_\t_\t0\troot\t_\t_
"""
TREEBANK_SENTENCES = [("Do", "n't", "pay", "10_000"), ("#",)]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        content = text.encode()
        (folder / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    return folder / name


def test_every_way_of_saving_gives_the_same_sentences(fixtures):
    folder = fixtures / "messy" / "sentences"
    clean = {tuple(line.split()) for line in (folder / "clean.txt").read_text("utf-8").splitlines()}
    assert {frozenset(read_corpus(path)) for path in folder.glob("*.txt")} == {frozenset(clean)}


@given(st.text("aÉe\u0301 \t\r\n\x0c\u2028😀").filter(str.strip), st.booleans())
def test_blocks_agree_with_reading_line_by_line(tmp_path, monkeypatch, text, lowercase):
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", 5)
    monkeypatch.setattr(collect, "STRETCH", re.compile(r"(?s).{1,2}\S*"))
    path = write(tmp_path, {"text.txt": text})
    full = [
        each for each in re.split("[\r\n]", text.lower() if lowercase else text) if each.strip()
    ]
    assert list(read_corpus(path, "chars", lowercase)) == [tuple(line) for line in full]
    words = [tuple(unicodedata.normalize("NFC", line).split()) for line in full]
    corpus = read_corpus(path, "words", lowercase, format="txt")
    assert list(corpus) == words
    numbered = enumerate(re.split("\r\n?|\n", text), 1)
    assert corpus.places.lines.tolist() == [number for number, line in numbered if line.strip()]


@given(st.lists(st.text(), min_size=1))
def test_json_lines_hold_any_sentence(tmp_path, sentences):
    path = write(tmp_path, {"a.jsonl.gz": "\r\n".join(map(json.dumps, sentences))})
    assert ["".join(sentence) for sentence in read_corpus(path, "chars")] == sentences


@pytest.mark.parametrize("name", ["a.conllu", "a.conllu.gz", "renamed.txt"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_treebank_gives_its_syntactic_words(tmp_path, name, end):
    path = write(tmp_path, {name: TREEBANK.replace("\n", end)})
    assert list(read_corpus(path)) == TREEBANK_SENTENCES


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '"a"\n\n["b"]', "line 3: expected a string"),
        ("a.jsonl", '"a"\n"b', "line 2: this is not JSON"),
        ("a.jsonl", r'"\ud800"', "surrogate"),
        ("a.conllu", TREEBANK + "2\tcut\tshort", "line 10: expected a word's number"),
        ("a.cha", "@Begin\nthe man died", "line 2: expected a CHAT line"),
        ("a.txt", " \n\n", "no sentences"),
        ("a.txt", "a\nb\0", "line 2.*binary"),
        ("a.csv", "id,sentence\n1,a b", "not read as sentences"),
    ],
)
def test_bad_files_are_refused_with_the_place(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_corpus(write(tmp_path, {name: text}))


PIECES = [
    *'\t\n\r <>[]":|;#_1²a',
    "*MOT:",
    "@ID:",
    "@Participants:",
    "[/]",
    "[: ",
    "\x15",
    "\t_" * 8,
]


@pytest.mark.parametrize("name", ["a.cha", "a.conllu", "a.jsonl", "a.txt"])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_gives_words_or_a_message(tmp_path, name, pieces):
    with suppress(InputError):
        corpus = read_corpus(write(tmp_path, {name: "".join(pieces)}))
        assert all([word] == word.split() for word in corpus.vocabulary)


def test_a_folder_is_its_corpus_files_and_says_what_it_skips(tmp_path):
    files = {"a.conllu": TREEBANK, "b/c.txt.gz": "x y\nz\n", ".git/d.txt": "no"}
    write(tmp_path, files | {"a.txt": "raw text", "LICENSE.txt": "no", "stats.xml": "no"})
    notes = []
    with listening(on_note=notes.append):
        assert list(read_corpus(tmp_path)) == [*TREEBANK_SENTENCES, ("x", "y"), ("z",)]
    assert notes == [f"Skipped 3 files in {tmp_path}: LICENSE.txt, a.txt, stats.xml"]


@pytest.mark.parametrize(
    ("seeds", "expected"),
    [
        ({"1.json": "[1] \n", "2": " {}", "3.txt": "\n"}, ["[1] ", " {}", ""]),
        ({"1.txt": "a\r\n\r\n b\n", "2.c": "c\n"}, ["a\r\n\r\n b\n", "c\n"]),
    ],
)
def test_a_folder_of_seeds_has_one_sentence_to_a_file(tmp_path, seeds, expected):
    write(tmp_path, seeds)
    assert ["".join(seed) for seed in read_corpus(tmp_path, "chars")] == expected


def test_reading_standard_input_loads_nothing_heavy():
    program = "import lattice, sys; print(list(lattice.read_corpus('-')), 'numba' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], input=b"a b\n", capture_output=True)
    assert done.stdout.strip() == b"[('a', 'b')] False"


@pytest.mark.parametrize("name", ["a.conll", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "# global.columns = ID UPOS FORM X:Y\n1\tN\tDogs\t*\n2\tV\tbark\t*\n",
        "0.1\tthey\t_\t_\t_\t_\t_\t_\t1:x\t_\n1\tDogs" + "\t_" * 8 + "\n2\tbark" + "\t_" * 8,
        "1  Dogs  dog  N _ _ 2 nsubj _ _\n2  bark  bark V _ _ 0 root _ _\n",
        "1\tDogs" + "\t_" * 12 + "\n2\tbark" + "\t_" * 12,
        "-DOCSTART- -X- -X- O\n\nDogs NNS B-NP O\nbark VBP B-VP O\n",
    ],
    ids=["plus", "empty node", "spaces", "2009", "2003"],
)
def test_the_variants_of_conll(tmp_path, name, text):
    assert list(read_corpus(write(tmp_path, {name: text}))) == [("Dogs", "bark")]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "cp1252", "utf-8-sig"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("le café est là\r\nil a été l’élève\r\n".encode(encoding))
    assert read_corpus(tmp_path / "a.txt")[1] == ("il", "a", "été", "l’élève")


def test_prose_is_split_when_asked_and_noted_otherwise(tmp_path):
    text = (
        'The man ran, and the\ndog ran. "Didn\'t it?" asked Dr. Lee.\n\nकुत्ता भागा। It cost 3.5!\n'
    )
    path, notes = write(tmp_path, {"a.txt": text}), []
    with listening(on_note=notes.append):
        corpus = read_corpus(path, lowercase=True, prose=True)
        assert not notes
        read_corpus(path)
    assert "prose" in notes[0]
    assert list(map(" ".join, corpus)) == [
        "the man ran , and the dog ran .",
        '" didn\'t it ? " asked dr . lee .',
        "कुत्ता भागा ।",
        "it cost 3.5 !",
    ]
    assert corpus.places.lines.tolist() == [1, 2, 4, 4]
    assert corpus.preprocessing.split("The dog.") == ("the", "dog", ".")


def test_a_table_is_not_read_as_sentences(tmp_path):
    with pytest.raises(InputError, match="looks like a table"):
        read_corpus(write(tmp_path, {"a.txt": "name\tflies\nbat\tx\n"}).parent)


@pytest.mark.parametrize("name", ["a.mrg", "a.txt"])
def test_penn_brackets_give_their_words(tmp_path, name):
    text = "( (S (NP (DT the) (NN dog))\n  (VP (VBZ barks) (-NONE- *))))\n(S (NP it) (VP ran))\n"
    corpus = read_corpus(write(tmp_path, {name: text}))
    assert list(map(" ".join, corpus)) == ["the dog barks", "it ran"]
    assert corpus.places.lines.tolist() == [1, 3]
