"""How much a search may do: counted in steps, so that the same input gives the same answer."""

import math
import time


class Budget:
    """A number of steps, or of seconds when the user asks for a time limit.

    >>> budget = Budget(10)
    >>> budget.spend(10)
    >>> budget.exhausted
    True
    """

    def __init__(self, steps: float = math.inf, time_limit: float | None = None) -> None:
        self.steps = steps
        self.spent = 0
        self._deadline = None if time_limit is None else time.monotonic() + time_limit

    def spend(self, steps: int = 1) -> None:
        """Record work done."""
        self.spent += steps

    @property
    def exhausted(self) -> bool:
        """Whether to stop. A time limit replaces the count of steps."""
        if self._deadline is None:
            return self.spent >= self.steps
        return time.monotonic() >= self._deadline
