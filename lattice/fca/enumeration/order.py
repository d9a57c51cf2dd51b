"""The order of a lattice's concepts: by falling support, then as a dictionary orders their sets."""

import numpy as np

from lattice.fca.sets import Numbers, Sets


def standard_order(supports: Numbers, listed: Sets) -> Numbers:
    """The permutation that sorts concepts, given as ascending intents or as ascending extents.

    Each round sorts the concepts still tied by their next few members, packed in one number. Of two
    concepts with one support neither set begins the other, so reading past an end decides nothing.
    """
    order = np.arange(len(supports))
    tied, keys, depth = order.copy(), -supports, 0
    member_bits = max(int(listed.indices.max(initial=0)).bit_length(), 1)
    while True:
        shuffle = np.argsort(keys)
        order[tied], keys = order[tied[shuffle]], keys[shuffle]
        differs = np.concatenate([[True], keys[1:] != keys[:-1], [True]])
        still = ~(differs[:-1] & differs[1:])[: len(tied)]
        if not still.any():
            return order
        tied, keys = tied[still], np.cumsum(differs[:-1][still])
        starts = listed.indptr[order[tied]]
        for _ in range((63 - int(keys[-1]).bit_length()) // member_bits):
            keys <<= member_bits
            keys |= listed.indices.take(starts + depth, mode="clip")
            depth += 1
