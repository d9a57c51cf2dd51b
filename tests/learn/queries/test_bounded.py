import re
from itertools import product
from string import digits

import pytest

from lattice.learn.queries.bounded import bounded_words
from lattice.learn.queries.draft import as_class

ACCEPTED = {
    "byte": {str(number) for number in range(256)},
    "month": {f"{number:02}" for number in range(1, 13)},
    "hour": {f"{number:02}" for number in range(24)},
    "up to three digits": {s for n in (1, 2, 3) for s in map("".join, product(digits, repeat=n))},
}


def strings(bodies):
    return {
        "".join(word) for body in bodies for word in product(*(as_class(s).first for s in body))
    }


@pytest.mark.parametrize("name", ACCEPTED)
def test_a_range_of_numbers_is_found_exactly(name):
    assert strings(bounded_words(digits, 3, ACCEPTED[name].__contains__)) == ACCEPTED[name]


def test_letters_and_digits_may_share_a_class():
    bodies = bounded_words(digits + "abcdef", 2, lambda s: bool(re.fullmatch("[0-9a-f]{1,2}", s)))
    assert len(bodies) == 2
    assert len(strings(bodies)) == 16 + 16**2
