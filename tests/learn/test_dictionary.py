import pytest

from lattice import InputError, read_dictionary


@pytest.mark.parametrize(
    "text",
    ['#\r\n"\r\n\r\n while \r\n# a comment\r\n', '#comment\nhash="#"\nq@2 = "\\""\n"\\x77hile"\n'],
)
def test_both_formats_give_the_same_entries(tmp_path, text):
    (tmp_path / "words").write_bytes(text.encode())
    assert read_dictionary(tmp_path / "words") == ("#", '"', "while")


def test_a_mixture_is_refused_with_its_line(tmp_path):
    (tmp_path / "words").write_text('a="if"\nelse\n')
    with pytest.raises(InputError, match="line 2"):
        read_dictionary(tmp_path / "words")


def test_lines_may_end_as_on_old_macs(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"if\rthen\r")
    assert read_dictionary(tmp_path / "a.txt") == ("if", "then")
