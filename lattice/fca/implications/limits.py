"""What the search for a basis has cost so far, and whether its end is within reach."""

from functools import cached_property

from lattice.errors import LimitError
from lattice.fca.enumeration.stream import count_concepts
from lattice.fca.table import Table
from lattice.progress import report

# About five minutes.
MAX_STEPS = 300_000_000_000
MAX_BYTES = 400_000_000
MAX_CONCEPTS = 1_000_000_000
# The search meets every concept, and counting them is far quicker than that. So once it has run
# this long, the share that it has met foretells the whole cost, to within the margin.
FORECAST_AFTER_STEPS = 2_000_000_000
MARGIN = 2


class StepCounter:
    """Counts steps, reports progress, and refuses a search that will not end within the limits."""

    def __init__(self, table: Table, min_support: int, max_steps: float) -> None:
        self._table, self._min_support, self._max_steps = table, min_support, max_steps
        self.steps = self.intents = self.implications = 0
        self.bytes_per_implication = 0.0

    def spend(self, steps: int, intents: int = 0, implications: int = 0) -> None:
        """Record work done, and what it found."""
        self.steps += steps
        self.intents += intents
        self.implications += implications
        if self.steps > self._max_steps:
            raise _out_of_reach(f"it is unfinished after {self._max_steps:,.0f} steps")
        if self.steps < FORECAST_AFTER_STEPS:
            report("implications", self.implications)
            return
        report(f"{self.implications:,} implications; concepts", self.intents, self._concepts)
        factor = self._concepts / (self.intents + 1)
        too_long = factor * self.steps > MARGIN * self._max_steps
        if too_long or factor * self.implications * self.bytes_per_implication > MARGIN * MAX_BYTES:
            raise _out_of_reach(
                f"{self.intents:,} of its {self._concepts:,} concepts have given "
                f"{self.implications:,} implications, and the rest would take too "
                + ("long" if too_long else "much memory")
            )

    @cached_property
    def _concepts(self) -> int:
        try:
            return count_concepts(self._table, self._min_support, max_concepts=MAX_CONCEPTS)
        except LimitError as error:
            raise _out_of_reach(f"it has more than {MAX_CONCEPTS:,} concepts") from error


def check_size(size: int) -> None:
    """Refuse to hold this many bytes."""
    if size > MAX_BYTES:
        raise _out_of_reach(f"it needs more than {MAX_BYTES // 1_000_000} MB")


def _out_of_reach(reason: str) -> LimitError:
    return LimitError(
        f"the canonical basis of this table is out of reach: {reason}.",
        "Ask only for implications that many objects support, with --min-support N.",
    )
