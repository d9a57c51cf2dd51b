"""The cheapest set of rules, with proof: core-guided MaxSAT (OLL; Morgado et al. 2014).

There is a variable for each concept, rule, item and application. An example's item is true, a true
item needs a true application, and that needs its rule and its children. Children come before
their heads, so no derivation can support itself.
"""

from collections.abc import Callable, Iterator

import numpy as np
from pysat.card import ITotalizer
from pysat.solvers import Solver

from lattice.budget import Budget
from lattice.progress import report
from lattice.syntax.smallest.anneal import Graph, Mask

# The solver cannot be interrupted, so it is given this many conflicts at a time.
SLICE = 500
MAX_CONFLICTS = 60_000


class _GaveUpError(Exception):
    """The conflicts allowed are spent."""


def cheapest(
    graph: Graph, allowed: Mask, ceiling: int, passes: Callable[[Mask], bool], budget: Budget
) -> tuple[Mask | None, bool]:
    """The cheapest grammar under `ceiling` that `passes`, if any, and whether that is proven.

    When `passes` says no, it must have taken one of the grammar's rules out of `allowed`.
    """
    with Solver(name="glucose4") as solver:
        search = _CoreSearch(solver, graph, budget)
        try:
            while True:
                search.forbid(~allowed)
                chosen = search.optimum(ceiling)
                if chosen is None or passes(chosen):
                    return chosen, True
        except _GaveUpError:
            return None, False


def _clauses(graph: Graph, first_concept: int, first_item: int) -> Iterator[list[int]]:
    """Rule `r` is variable `r + 1`. Applications are numbered on from the last item."""
    for rule, concept in enumerate(graph.concept.tolist()):
        yield [-(rule + 1), first_concept + concept]
    ways = [[-(first_item + item)] for item in range(graph.items)]
    applications = zip(
        graph.heads.tolist(), graph.rules.tolist(), graph.children.tolist(), strict=True
    )
    for variable, (head, rule, children) in enumerate(applications, first_item + graph.items):
        ways[head].append(variable)
        yield [-variable, rule + 1]
        yield from ([-variable, first_item + child] for child in children if child >= 0)
    yield from ways
    yield from ([first_item + goal] for goal in graph.goals.tolist())


class _CoreSearch:
    """Raises a lower bound, one unsatisfiable core at a time, until a grammar meets it."""

    def __init__(self, solver: Solver, graph: Graph, budget: Budget) -> None:
        self._solver, self._budget = solver, budget
        self._rules, concepts = len(graph.cost), int(graph.concept.max()) + 1
        first_item = self._rules + 1 + concepts
        solver.append_formula(_clauses(graph, self._rules + 1, first_item))
        self._variables = first_item + graph.items + len(graph.heads)
        self._forbidden = np.zeros(self._rules, bool)
        self._conflicts = 0
        self._bound = 0
        # What it costs for each literal to be true. The costs' fractions only break ties.
        weights = [*map(int, graph.cost), *[int(graph.opening)] * concepts]
        self._weights = {literal: weight for literal, weight in enumerate(weights, 1) if weight}
        self._least_weight = max(int(graph.opening), 1)
        self._counters: dict[int, tuple[ITotalizer, int]] = {}

    def forbid(self, rules: Mask) -> None:
        for rule in np.flatnonzero(rules & ~self._forbidden).tolist():
            self._solver.add_clause([-(rule + 1)])
            self._weights.pop(rule + 1, None)
        self._forbidden |= rules

    def optimum(self, ceiling: int) -> Mask | None:
        """The cheapest grammar, or None if all cost `ceiling` or more."""
        cores: list[tuple[list[int], int]] = []
        while self._bound < ceiling:
            heavy = [-x for x, weight in self._weights.items() if weight >= self._least_weight]
            if not self._solve(heavy):
                core = [-literal for literal in self._solver.get_core() or []]
                if not core:
                    return None
                cores.append((core, self._pay_for(core)))
            elif cores:
                # Relaxing cores only now keeps them disjoint and small (Berg and Järvisalo 2017).
                while cores:
                    self._relax(*cores.pop())
            elif self._least_weight > 1:
                self._least_weight = 1
            else:
                return np.array(self._solver.get_model()[: self._rules]) > 0
        return None

    def _solve(self, assumptions: list[int]) -> bool:
        while self._conflicts < MAX_CONFLICTS and not self._budget.exhausted:
            report("proving", self._conflicts, MAX_CONFLICTS)
            before = self._solver.accum_stats()["conflicts"]
            self._solver.conf_budget(SLICE)
            answer = self._solver.solve_limited(assumptions)
            spent = self._solver.accum_stats()["conflicts"] - before + 1 + len(assumptions) // 200
            self._conflicts += spent
            self._budget.spend(spent)
            if answer is not None:
                return bool(answer)
        raise _GaveUpError

    def _pay_for(self, core: list[int]) -> int:
        """One literal of a core is true, so its least weight is spent for certain."""
        least = min(self._weights[literal] for literal in core)
        self._bound += least
        for literal in core:
            self._weights[literal] -= least
        return least

    def _relax(self, core: list[int], weight: int) -> None:
        """Charge for a second true literal of the core, and for one more in each of its counts."""
        for literal in core:
            if literal in self._counters:
                counter, count = self._counters[literal]
                self._charge(counter, count + 1, weight)
        if len(core) > 1:
            counter = ITotalizer(core, ubound=1, top_id=self._variables)
            self._variables = counter.top_id
            self._solver.append_formula(counter.cnf.clauses)
            self._charge(counter, 1, weight)

    def _charge(self, counter: ITotalizer, count: int, weight: int) -> None:
        """Make it cost `weight` for more than `count` of a counter's literals to be true."""
        if count >= len(counter.lits):
            return
        known = len(counter.cnf.clauses)
        counter.increase(ubound=count, top_id=self._variables)
        self._variables = max(self._variables, counter.top_id)
        self._solver.append_formula(counter.cnf.clauses[known:])
        literal = counter.rhs[count]
        self._counters[literal] = (counter, count)
        self._weights[literal] = self._weights.get(literal, 0) + weight
