from hypothesis import given
from small_tables import and_degenerate_tables, closure, subsets, tables

from lattice import concept_lattice
from lattice.fca.implications.local import implications_of


@given(table=tables(7, 6))
@and_degenerate_tables
def test_the_premises_are_the_minimal_generators(table):
    for concept in concept_lattice(table):
        intent = frozenset(concept.columns.tolist())
        generators = [p for p in subsets(intent) if closure(table, p) == intent != p]
        minimal = {p for p in generators if not any(other < p for other in generators)}
        found = implications_of(concept, limit=100)
        assert {frozenset(i.premise_columns) for i in found} == minimal
        assert all(set(i.premise_columns + i.conclusion_columns) == intent for i in found)
        assert len(implications_of(concept, limit=1)) == min(1, len(minimal))
