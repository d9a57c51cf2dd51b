"""What the benchmarks share: their arguments, their clocks and their tables."""

import argparse
import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")

LATTICE = (sys.executable, "-P", "-m", "lattice")


def arguments(description: str | None) -> argparse.ArgumentParser:
    """A parser that takes the data folder. Add the benchmark's own options, then parse."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/, contexts/, …")
    return parser


def timed(
    work: Callable[[], T], repeats: int = 1, clock: Callable[[], float] = time.perf_counter
) -> tuple[T, float]:
    """The result of some work, and the seconds of its quickest run."""
    best = math.inf
    for _ in range(repeats):
        start = clock()
        result = work()
        best = min(best, clock() - start)
    return result, best


class Run(NamedTuple):
    """One whole process."""

    seconds: float
    megabytes: float
    status: int
    output: str


def run(*command: object, repeats: int = 1) -> Run:
    """The quickest run of a command, with its peak memory. `run(*LATTICE, …)` runs ours."""
    return min(_run_once([str(word) for word in command]) for _ in range(repeats))


# A process inherits its parent's peak memory, so a small one starts it and reports on it.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - start
print(seconds, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


def _run_once(command: list[str]) -> Run:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    done = subprocess.run(launch, capture_output=True, text=True, check=True)
    seconds, megabytes, status = done.stderr.split()
    return Run(float(seconds), float(megabytes), int(status), done.stdout)


def geometric_mean(numbers: Iterable[float]) -> float:
    """The fair average of ratios."""
    logarithms = [math.log(number) for number in numbers]
    return math.exp(sum(logarithms) / len(logarithms))


def print_header(columns: Sequence[str]) -> None:
    """Begin a Markdown table."""
    print_row(columns)
    print("|" + "---|" * len(columns))


def print_row(cells: Iterable[object]) -> None:
    """One row of it, as soon as it is measured. Fractions get three significant digits."""
    print("| " + " | ".join(map(_cell, cells)) + " |", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{value:,}" if type(value) is int else str(value)
