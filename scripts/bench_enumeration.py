"""Race the enumerator against pyfim, and time whole commands. docs/speed.md has the results.

tables    warm `count_concepts(read_table(path))` on well-known tables, each way round
sweep     the same on random tables of many densities and widths
commands  whole `lattice build` processes, with their peak memory
cluster   the speed-up that many workers would give, replayed from measured slices
"""

import heapq
import multiprocessing
import pickle
import tempfile
import time
from concurrent.futures import Executor, Future
from contextlib import suppress
from itertools import pairwise
from multiprocessing import TimeoutError as TimedOut
from pathlib import Path

import fim
import numpy as np
from measure import LATTICE, arguments, geometric_mean, print_header, print_row, run, timed

import lattice
from lattice.fca.formats.dat import write_dat
from lattice.fca.table import Numbered, Table

WIDTHS = (30, 300, 3_000, 100_000)
# For each density, a height to go with each width: tall, but within pyfim's reach.
SWEEP = {
    0.001: (200_000, 200_000, 30_000, 3_000),
    0.01: (200_000, 50_000, 2_500, 200),
    0.05: (100_000, 2_500, 250, 40),
    0.2: (10_000, 150, 40, 20),
    0.5: (200, 30, 20, 16),
}
# Assumed of a cluster: seconds to hear of a result, seconds to send a slice, bytes a second.
LATENCY, DISPATCH, BANDWIDTH = 0.01, 0.002, 100e6


def random_table(height, width, density):
    random = np.random.default_rng(0)
    cells = random.choice(height * width, round(height * width * density), replace=False)
    return Table.from_pairs(
        *np.divmod(cells, width), Numbered(range(height)), Numbered(range(width))
    )


def known_tables(data):
    """The name, table and least support of each."""
    large, atis = data / "contexts/large", lattice.read_corpus(data / "corpora/ud/atis.txt")
    yield "mushroom", lattice.read_table(large / "mushroom.dat"), 0
    yield "chess, support 1,350", lattice.read_table(large / "chess.dat"), 1350
    yield "nursery", lattice.read_table(large / "nursery.dat"), 0
    yield "random, density 0.1", random_table(1000, 100, 0.1), 0
    yield "ATIS, n ≤ 3, window 1", lattice.substring_table(atis, max_length=3, window=1), 0
    yield "ATIS", lattice.substring_table(atis), 0
    yield "T10I4D100K", lattice.read_table(large / "T10I4D100K.dat.gz"), 0


def pyfim_best(table, support, clock):
    """The seconds and count of pyfim's quicker algorithm on parsed rows, the quicker way round."""
    # A support is a number of objects, so it fixes the way round.
    ways = [table] if support else sorted([table, table.transposed], key=squared_row_lengths)
    results = []
    for way in ways:
        rows = [way.indices[start:end].tolist() for start, end in pairwise(way.indptr)]
        for algorithm in ("eclat", "fpgrowth"):
            # Some of these would run for hours, so each is stopped once it has clearly lost.
            patience = 1 + 5 * min(results)[2] if results else None
            with multiprocessing.get_context("fork").Pool(1) as pool, suppress(TimedOut):
                results.append(
                    pool.apply_async(pyfim, (algorithm, rows, support, clock)).get(patience)
                )
    return min(results)[:2]


def squared_row_lengths(table):
    return np.square(np.diff(table.indptr)).sum()


def pyfim(algorithm, rows, support, clock):
    def mine():
        return getattr(fim, algorithm)(rows, target="c", supp=-max(support, 1), zmin=0, report="#")

    (found, seconds), wall = timed(lambda: timed(mine, clock=clock))
    if seconds < 0.7:
        seconds = min(seconds, timed(mine, 2, clock)[1])
    return seconds, round(sum(found.values())), wall


def ours(table, support, folder, options):
    """The count, and the seconds to read the table as .dat and count."""
    path = folder / "table.dat"
    write_dat(table, path)

    def count():
        return lattice.count_concepts(lattice.read_table(path), support, options.jobs)

    return timed(count, 3 if timed(count)[1] > 0.3 else 9, options.clock)


def race(table, support, folder, options):
    """The count, pyfim's seconds, and ours the slower way round."""
    theirs, their_count = pyfim_best(table, support, options.clock)
    ways = [table] if support else [table, table.transposed]
    results = [ours(way, support, folder, options) for way in ways]
    count = results[0][0]
    # pyfim leaves out the top and a bottom without objects.
    assert 0 <= count - their_count <= 2, (count, their_count)
    return count, theirs, max(seconds for _, seconds in results)


def tables(folder, options):
    print_header(["table", "size", "concepts", "pyfim, ms", "lattice, ms", "ratio"])
    ratios = []
    for name, table, support in known_tables(options.data):
        count, theirs, seconds = race(table, support, folder, options)
        ratios.append(theirs / seconds)
        size = "{:,} × {:,}".format(*table.shape)
        print_row([name, size, count, 1000 * theirs, 1000 * seconds, ratios[-1]])
    print_row(["geometric mean", "", "", "", "", geometric_mean(ratios)])


def sweep(folder, options):
    print_header(["density", "size", "concepts", "pyfim, ms", "lattice, ms", "ratio"])
    for density, heights in SWEEP.items():
        for height, width in zip(heights, WIDTHS, strict=True):
            count, theirs, seconds = race(random_table(height, width, density), 0, folder, options)
            size = f"{height:,} × {width:,}"
            print_row(
                [f"{density:.1%}", size, count, 1000 * theirs, 1000 * seconds, theirs / seconds]
            )


def commands(folder, options):
    large, saved = options.data / "contexts/large", folder / "saved.json"
    for size in (24, 60):
        write_dat(
            Table.from_rows(map(np.flatnonzero, ~np.eye(size, dtype=bool))), folder / f"{size}.dat"
        )
    jobs = {
        "mushroom, saved": [large / "mushroom.dat", "-o", saved],
        "ATIS from text, saved": [options.data / "corpora/ud/atis.txt", "-o", saved],
        "T10I4D100K, with edges": [large / "T10I4D100K.dat.gz"],
        "chess at support 1,000, with edges": [large / "chess.dat", "--min-support", 1000],
        "2²⁴ concepts, streamed": [folder / "24.dat", "-o", folder / "concepts.jsonl"],
        "2⁶⁰ concepts, refused": [folder / "60.dat"],
        "2⁶⁰ concepts, count refused": [folder / "60.dat", "--count"],
    }
    print_header(["lattice build", "seconds", "MB", "status"])
    for name, words in jobs.items():
        result = run(*LATTICE, "build", *words)
        if result.seconds < 15:
            # The first run may have compiled kernels.
            result = run(*LATTICE, "build", *words, repeats=2)
        print_row([name, result.seconds, result.megabytes, result.status])


class Replay(Executor):
    """Runs each slice at once, and books its measured time on the first free imaginary worker."""

    def __init__(self, workers):
        self.free_at = [0.0] * workers
        self.now = self.work = 0.0
        self.slices = 0

    def submit(self, function, *task):
        outcome, seconds = timed(lambda: function(*task), clock=time.process_time)
        self.now += DISPATCH + len(pickle.dumps((task, outcome))) / BANDWIDTH
        end = max(self.now, heapq.heappop(self.free_at)) + seconds
        heapq.heappush(self.free_at, end)
        self.work, self.slices = self.work + seconds, self.slices + 1

        def result():
            self.now = max(self.now, end + LATENCY)
            return outcome

        future = Future()
        future.result = result
        return future


def cluster(_, options):
    jobs = {
        "chess, all of it": lattice.read_table(options.data / "contexts/large/chess.dat"),
        "random, 1,500 × 48, density 0.5": random_table(1500, 48, 0.5),
    }
    print_header(["table", "concepts", "CPU s", "slices", "s on 64 workers", "speed-up"])
    for name, table in jobs.items():
        replay = Replay(64)
        count = lattice.count_concepts(table, jobs=64, executor=replay)
        print_row([name, count, replay.work, replay.slices, replay.now, replay.work / replay.now])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tables, sweep, commands, cluster)}
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--jobs", type=int, help="threads; by default one for each core")
    parser.add_argument(
        "--cpu",
        dest="clock",
        action="store_const",
        const=time.process_time,
        default=time.perf_counter,
        help="race in CPU seconds, not by the wall clock",
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.parts:
            parts[name](Path(scratch), options)
