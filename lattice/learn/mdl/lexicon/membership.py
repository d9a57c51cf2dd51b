"""Which classes each word has, given how well each class would suit each of its tokens.

A word takes the one class that suits its tokens best, and then more for as long as each saves more
than an entry in the lexicon costs. It starts afresh every time, so a wrong class cannot keep it.
"""

import numpy as np
from numpy.typing import NDArray

from lattice.learn.mdl import settings
from lattice.learn.mdl.latent import Floats


def shares_of_classes(
    words: NDArray[np.int32],
    likelihoods: Floats,
    otherwise: Floats,
    prices: Floats,
    surcharge: float,
) -> Floats:
    """For each word (row), the share of its uses that each class (column) has.

    `words` has the word of each token, in order and with none skipped. Given the shares, a token
    has the probability likelihoods[token] @ shares[word] + otherwise[token]. `prices` has the nats
    of an entry in each class, and `surcharge` is added to them for all but a word's first.
    """
    starts = np.flatnonzero(np.diff(words, prepend=-1))
    each = np.arange(len(starts))
    otherwise = otherwise[:, None] + 1e-30

    def nats(of_tokens: Floats) -> Floats:
        return np.add.reduceat(np.log(of_tokens + otherwise), starts)

    shares = np.zeros((len(starts), len(prices)))
    shares[each, (nats(likelihoods) - prices).argmax(axis=1)] = 1
    for _ in range(settings.MOST_CLASSES_OF_A_WORD - 1):
        now = (likelihoods * shares[words]).sum(axis=1, keepdims=True)
        mixed = np.max(
            [nats((1 - share) * now + share * likelihoods) for share in settings.SHARES_TRIED],
            axis=0,
        )
        gains = np.where(shares > 0, 0, mixed - nats(now) - prices - surcharge)
        if gains.max() <= 0:
            break
        shares[each, gains.argmax(axis=1)] += settings.NEW_SHARE * (gains.max(axis=1) > 0)
        for _ in range(settings.SHARING_ROUNDS):
            parts = likelihoods * shares[words]
            uses = np.add.reduceat(parts / (parts.sum(axis=1, keepdims=True) + otherwise), starts)
            shares = uses + 1e-9 * (shares > 0)
            shares /= shares.sum(axis=1, keepdims=True)
    return shares
