"""Hierarchical clustering. A tree is a linkage matrix as in scipy.cluster.hierarchy.

Row ``i`` joins the two nodes in its first columns into node ``leaves + i``, at the height in
its third; the fourth counts the leaves beneath.
"""

import numpy as np

from lattice.categories.vectors import TINY, Floats, Integers, one_hot, unit
from lattice.progress import report

# A cluster's inertia is (Σ frequency ** MASS_POWER) ** INERTIA_POWER. Ward's has both at 1.
MASS_POWER = 1.3
INERTIA_POWER = 0.55


def weighted_ward(vectors: Floats, frequencies: Floats) -> Floats:
    """Ward's (1963) method on the unit sphere, with weights that grow slower than clusters do.

    Plain Ward resists a merge in proportion to the clusters' sizes, so it spends its clusters
    on slices of the nouns and lumps the function words together. Here the resistance is a
    concave function of frequency, in which a cluster's commonest words count most.
    """
    leaves = len(vectors)
    clusters = _Clusters(vectors, frequencies)
    nodes, sizes = np.arange(leaves), np.ones(leaves)
    tree = np.zeros((leaves - 1, 4))
    for step in range(leaves - 1):
        kept, gone, cost = clusters.merge_cheapest()
        sizes[kept] += sizes[gone]
        tree[step] = nodes[kept], nodes[gone], cost, sizes[kept]
        nodes[kept] = leaves + step
        report("Clustering", step, leaves - 1)
    # A merge can make the next one cheaper, but a dendrogram's heights must not fall.
    tree[:, 2] = np.sqrt(np.maximum.accumulate(tree[:, 2].clip(0)))
    return tree


class _Clusters:
    """The clusters still unmerged, each with its cheapest partner (Müllner 2011, "generic").

    ``costs`` are lower bounds: a row is searched again only when it comes up cheapest after its
    partner has changed. That keeps memory linear, with no matrix of distances.
    """

    def __init__(self, vectors: Floats, frequencies: Floats) -> None:
        self.centres = unit(vectors)
        self.sums = self.centres * np.sqrt(frequencies)[:, None]
        self.masses = (frequencies / frequencies.mean()) ** MASS_POWER
        self.lightness = self.masses**-INERTIA_POWER
        self.barred = np.zeros(len(vectors), np.float32)
        self.partners = np.zeros(len(vectors), np.intp)
        self.costs = np.full(len(vectors), -np.inf, np.float32)
        self.stale = np.ones(len(vectors), bool)

    def merge_cheapest(self) -> tuple[int, int, float]:
        """Merge two clusters; give the one kept, the one gone, and the cost."""
        while self.stale[first := int(self.costs.argmin())]:
            self._search(first)
        kept, gone = sorted((first, int(self.partners[first])))
        cost = float(self.costs[first])
        self.sums[kept] += self.sums[gone]
        self.centres[kept] = self.sums[kept] / max(np.linalg.norm(self.sums[kept]), TINY)
        self.masses[kept] += self.masses[gone]
        self.lightness[kept] = self.masses[kept] ** -INERTIA_POWER
        self.barred[gone] = self.costs[gone] = np.inf
        self.stale |= (self.partners == kept) | (self.partners == gone)
        self._search(kept)
        return kept, gone, cost

    def _search(self, cluster: int) -> None:
        distances = 1 - self.centres @ self.centres[cluster]
        costs = distances / (self.lightness + self.lightness[cluster]) + self.barred
        costs[cluster] = np.inf
        self.partners[cluster] = partner = costs.argmin()
        self.costs[cluster] = costs[partner]
        self.stale[cluster] = False


def cut(tree: Floats, clusters: int) -> Integers:
    """Each leaf's cluster once the last merges are undone, numbered in order of first leaves."""
    leaves = len(tree) + 1
    roots = np.arange(2 * leaves - 1)
    for step in reversed(range(leaves - min(clusters, leaves))):
        roots[tree[step, :2].astype(int)] = roots[leaves + step]
    _, firsts, labels = np.unique(roots[:leaves], return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[labels]


def clearest_cut(tree: Floats, vectors: Floats, most: int) -> int:
    """The number of clusters with the best mean silhouette (Rousseeuw 1987)."""
    distances = (1 - vectors @ vectors.T).clip(0)
    np.fill_diagonal(distances, 0)
    choices = range(2, min(most, len(vectors) - 1) + 1)
    return max(choices, key=lambda k: _silhouette(distances, cut(tree, k)), default=len(vectors))


def _silhouette(distances: Floats, labels: Integers) -> float:
    members = one_hot(labels)
    sizes, totals = members.sum(axis=0), distances @ members
    own = (totals * members).sum(axis=1) / np.maximum(sizes[labels] - 1, 1)
    other = np.where(members, np.inf, totals / sizes).min(axis=1)
    widths = (other - own) / np.maximum(np.maximum(own, other), TINY)
    return float(np.mean(widths * (sizes[labels] > 1)))
