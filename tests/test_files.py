import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lattice import InputError
from lattice.files import decode, opening, read_json, read_text, write_text, writing


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
def test_text_comes_back(tmp_path, name):
    write_text(tmp_path / name, "λ\r\n")
    assert read_text(tmp_path / name) == "λ\r\n"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_text(tmp_path / "a.txt", "old")

    def stop_halfway():
        with writing(tmp_path / "a.txt") as file:
            file.write(b"new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stop_halfway()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", b"[\n\n\0]", "line 3: .* binary"),
        ("a.json", b"[\n1,,]", "line 2: this is not JSON"),
        ("a.json", b"[" * 200_000, "nested"),
        ("a.json", b" ", "empty"),
        ("a.json.gz", gzip.compress(b"[1, 2]" * 99)[:-9], "cut short"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_json(tmp_path / name)


@given(st.text().filter(lambda text: "\0" not in text and not text.startswith("\ufeff")))
def test_valid_utf8_is_never_read_as_anything_else(text):
    assert decode(text.encode(), "a.txt") == text


@pytest.mark.parametrize("text", ["à la", "n,a\nà,×", "ø\næ\nå", "«\xa0été\xa0»", "þýðing ————— €"])
def test_windows_1252_is_read_however_short(text):
    assert decode(text.encode("cp1252"), "a.txt") == text


@pytest.mark.parametrize("content", ["café\n".encode() + b"th\xe9", "a\nсобака".encode("cp1251")])
def test_damaged_utf8_and_other_scripts_are_not_read_as_windows_1252(content):
    with pytest.raises(InputError, match="line 2"):
        decode(content, "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("shift", range(4))
def test_the_opening_of_a_long_file_is_whole_lines(encoding, shift):
    text = "a" * shift + "✓✓✓ é\n" * 20_000
    start = opening(text.encode(encoding))
    assert text.startswith(start)
    assert start.endswith("\n")


def test_utf16_without_its_mark_is_refused():
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode("the café".encode("utf-16-le"), "a.txt")
