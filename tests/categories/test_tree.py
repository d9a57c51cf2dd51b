from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import is_monotonic, is_valid_linkage

from lattice.categories.tree import INERTIA_POWER, MASS_POWER, cut, weighted_ward
from lattice.categories.vectors import principal_components, unit


def partitions_by_brute_force(vectors, frequencies):
    def cost(pair):
        a, b = unit(np.array([np.sqrt(frequencies[each]) @ vectors[each] for each in pair]))
        m, n = (np.sum(frequencies[each] ** MASS_POWER) ** INERTIA_POWER for each in pair)
        return (1 - a @ b) * m * n / (m + n)

    clusters = [[leaf] for leaf in range(len(vectors))]
    while len(clusters) > 1:
        a, b = min(combinations(clusters, 2), key=cost)
        clusters = sorted([*(each for each in clusters if each not in (a, b)), sorted(a + b)])
        yield clusters


@pytest.mark.parametrize("seed", range(5))
def test_each_merge_is_the_cheapest(seed):
    random = np.random.default_rng(seed)
    vectors, frequencies = unit(random.normal(size=(14, 3))), random.uniform(1, 100, 14)
    tree = weighted_ward(vectors, frequencies)
    assert is_valid_linkage(tree)
    assert is_monotonic(tree)
    for clusters in partitions_by_brute_force(vectors, frequencies):
        labels = cut(tree, len(clusters))
        assert [np.flatnonzero(labels == k).tolist() for k in range(len(clusters))] == clusters


def test_principal_components_are_those_of_the_svd():
    vectors = np.random.default_rng(0).normal(size=(50, 20)) * 0.6 ** np.arange(20)
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    found = principal_components(vectors, 3, np.ones(50))
    assert np.abs(found) == pytest.approx(np.abs(left * values)[:, :3], abs=0.01)
