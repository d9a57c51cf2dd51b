"""Race `canonical_basis` against odis-python, in CPU seconds.

odis is slow, so it runs once for each table, and only with --odis: pip install odis-python
"""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from measure import arguments, print_header, print_row, timed

import lattice

TABLES = ("mushroom", "nursery", "tic-tac-toe")
# Objects, attributes and density. Their bases are far larger than those of real tables.
RANDOM = ((100, 50, 0.3), (1000, 100, 0.1))


def odis_basis(table: lattice.Table) -> tuple[int, float]:
    """The size of odis's basis, and its time, less that of reading the table."""
    import odis

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.cxt"
        lattice.write_table(table, path)
        context = odis.FormalContext.from_file(str(path))
    return timed(lambda: len(context.canonical_basis_optimised()), clock=time.process_time)


def race(name: str, table: lattice.Table, with_odis: bool) -> None:
    """Print one row. Ours is timed as a count, and with every implication spelled out."""
    ours = partial(lattice.canonical_basis, table)
    basis, seconds = timed(ours, repeats=4, clock=time.process_time)
    _, listing = timed(lambda: list(ours()), clock=time.process_time)
    peer: list[object] = ["", "", ""]
    if with_odis:
        count, theirs = odis_basis(table)
        if count != len(basis):
            raise SystemExit(f"{name}: odis finds {count} implications, and we {len(basis)}.")
        peer = [theirs, theirs / seconds, theirs / listing]
    print_row([name, len(basis), seconds, listing, *peer])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--odis", action="store_true", help="run odis too: over a minute")
    options = parser.parse_args()
    print_header(["table", "implications", "ours", "listed", "odis", "odis/ours", "odis/listed"])
    for name in TABLES:
        race(name, lattice.read_table(options.data / f"contexts/large/{name}.dat"), options.odis)
    for height, width, density in RANDOM:
        table = lattice.from_array(np.random.default_rng(0).random((height, width)) < density)
        race(f"random {height:,} × {width}, density {density}", table, with_odis=False)


if __name__ == "__main__":
    main()
