import shlex

import pytest

from lattice import InputError, LimitError, read_table
from lattice.fca.scaling import plan


@pytest.fixture
def scaled(tmp_path):
    """The extent of each attribute that a column v gives, over objects a, b, c, …"""

    def extents(values, *scale):
        rows = [f"{chr(97 + row)};{value}\n" for row, value in enumerate(values.split("|"))]
        (tmp_path / "t.csv").write_text("".join(["name;v\n", *rows]), "utf-8")
        table = read_table(tmp_path / "t.csv", scale)
        return {
            name: "".join(table.objects[row] for row in table.column(column))
            for column, name in enumerate(table.attributes)
        }

    return extents


@pytest.mark.parametrize(
    ("values", "scale", "expected"),
    [
        ("red|blue|red|", "auto", {"v=blue": "b", "v=red": "ac"}),
        ("red|Red|Aa|aa", "nominal", {"v=Aa": "c", "v=aa": "d", "v=red": "ab"}),
        ("2|10|2.0|n/a", "nominal", {"v=2": "ac", "v=10": "b"}),
        ("1|0", "nominal", {"v": "a"}),
        ("1|0", "V=nominal", {"v=0": "b", "v=1": "a"}),
        ("2|10|?", "v=ordinal", {"v<=2": "a", "v<=10": "ab"}),
        ("2|10", "v=interordinal", {"v<=2": "a", "v<=10": "ab", "v>=2": "ab", "v>=10": "b"}),
        ("L|S", "v=at-least:S,M,L", {"v>=S": "ab", "v>=M": "a", "v>=L": "a"}),
        ("2024-01-31|2023-12-01", "ordinal", {"v<=2023-12-01": "b", "v<=2024-01-31": "ab"}),
        ("0|1|3|9", "v=bins:3", {"v<3": "ab", "3<=v<6": "c", "v>=6": "d"}),
        ("2020|2021", "v=bins:2", {"v<2020.5": "a", "v>=2020.5": "b"}),
        ("5|5", "bins", {"v=5": "ab"}),
        ("0|1|3|9", "v=quantiles:2", {"v<3": "ab", "v>=3": "cd"}),
        ("2|2|2|9", "v=quantiles:2", {"v<9": "abc", "v>=9": "d"}),
        ("17|18|", "v=cuts:18", {"v<18": "a", "v>=18": "b"}),
        ("1,5|1.234,5", "nominal", {"v=1.5": "a", "v=1234.5": "b"}),
        ("1.5|1,234", "nominal", {"v=1.5": "a", "v=1234": "b"}),
        ("red|blue", "v=skip", {}),
    ],
)
def test_known_answers(scaled, values, scale, expected):
    assert list(scaled(values, scale).items()) == list(expected.items())


def test_auto_cuts_many_numbers_into_quarters(scaled):
    assert list(scaled("|".join(map(str, range(12))), "auto").values()) == [
        "abc",
        "def",
        "ghi",
        "jkl",
    ]


@pytest.mark.parametrize(
    ("values", "scale", "message"),
    [
        ("2|3", "v=sorted", "names no scale"),
        ("2|3", "w=ordinal", 'no column "w"'),
        ("2|3", "v=bins:1", "from 2 to"),
        ("2|3", "v=cuts:a", "takes numbers"),
        ("2|3", "v=nominal:2", "takes nothing"),
        ("2|many", "v=ordinal", 'line 3, column "v": found "many"'),
        ("1,234|2", "v=ordinal", 'found "1,234"'),
        ("S|XL", "v=ordinal:S,L", 'found "XL"'),
        ("|".join(map(str, range(12))) + "|ca. 5", "auto", 'line 14.*found "ca. 5"'),
    ],
)
def test_slips_are_named(scaled, values, scale, message):
    with pytest.raises(InputError, match=message):
        scaled(values, scale)


def test_too_many_crosses_are_refused(scaled, monkeypatch):
    monkeypatch.setattr(plan, "MAX_CROSSES", 5)
    with pytest.raises(LimitError, match="bins"):
        scaled("2|3|4", "ordinal")


def test_the_command_in_a_refusal_works(run, tmp_path):
    path = tmp_path / "my pets.csv"
    path.write_text("name,legs,home town\nduck,2,Pond\ncow,4,Yard\n")
    refusal = run("table", path, "--scale", "legs=ordinal")
    _, *arguments = shlex.split(refusal.stderr.splitlines()[-1])
    assert (refusal.exit_code, run(*arguments).exit_code) == (2, 0)
