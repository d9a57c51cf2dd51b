"""The choices and defaults, apart from the methods so that `lattice --help` loads none of those."""

from typing import Literal

Method = Literal["bootstrap", "redington", "network"]
Level = Literal["words", "letters", "phrases"]
Guessing = Literal["backoff", "closest", "neighbours"]

# The paper's numbers.
FOCUS = 1000
CLUSTERS = 42
