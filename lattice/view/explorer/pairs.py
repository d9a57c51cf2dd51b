"""The meet, join and product of every two concepts of an offline page, as positions among them."""

from collections.abc import Sequence

import numpy as np

from lattice.fca.concept import Concept
from lattice.fca.sets import Numbers
from lattice.syntax.rules import products
from lattice.syntax.table import SubstringTable
from lattice.view.explorer.ids import Json

NOT_HELD = -1


def pair_tables(concepts: Sequence[Concept]) -> Json:
    """Three square tables of positions, with `NOT_HELD` for a concept that is not in the list."""
    tables = {
        "meet": _intersections([concept.rows for concept in concepts]),
        "join": _intersections([concept.columns for concept in concepts]),
    }
    if isinstance(table := concepts[0].table, SubstringTable):
        place = {concept: position for position, concept in enumerate(concepts)}
        top = place.get(table.top, NOT_HELD)
        tables["product"] = [[top] * len(concepts) for _ in concepts]
        for (y, z), product in products(table, concepts).items():
            tables["product"][y][z] = place.get(product, NOT_HELD)
    return tables


def _intersections(sides: list[Numbers]) -> list[list[int]]:
    """Each side becomes an integer: a bit for each shared member, and one for all of its own."""
    shared = np.bincount(np.concatenate(sides)) > 1
    bit_of, width = np.cumsum(shared) - 1, int(shared.sum())
    masks = []
    for position, side in enumerate(sides):
        bits = np.zeros(width + len(sides), np.bool_)
        bits[np.where(shared[side], bit_of[side], width + position)] = True
        masks.append(int.from_bytes(np.packbits(bits).tobytes()))
    place = {mask: position for position, mask in enumerate(masks)}
    return [[place.get(first & second, NOT_HELD) for second in masks] for first in masks]
