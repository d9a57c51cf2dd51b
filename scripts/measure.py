"""What the benchmarks share: their arguments, their clocks and their tables."""

import argparse
import math
import os
import subprocess
import sys
import tempfile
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


def _run_once(command: list[str]) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, process.returncode, output.read())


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
