"""How soon the explorer shows its first picture and answers a click, in a real Chromium.

Also times `lattice draw` and `lattice view -o`. Run it twice: the first run may compile kernels.
"""

import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import LATTICE, arguments, print_header, print_row, run
from playwright.sync_api import Page, sync_playwright

INPUTS = {
    "ATIS, the default table": "corpora/ud/atis.txt",
    "ATIS, window 1": "corpora/ud/atis.txt --window 1 --max-length 3",
    "CHILDES, window 1": "corpora/childes/adults.txt.gz --window 1 --max-length 3 --min-count 10",
    "mushroom": "contexts/large/mushroom.dat",
}
CLICKS = 12

# From a click until every pane has its answer and the browser has drawn a frame.
TIME_A_CLICK = """async ([selector, turn]) => {
  const targets = document.querySelectorAll(selector);
  const start = performance.now();
  targets[turn % targets.length].dispatchEvent(new MouseEvent("click", { bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (document.querySelector("[aria-busy=true]"));
  return performance.now() - start;
}"""


@contextmanager
def served(source: list[str]) -> Iterator[str]:
    """The address of a live explorer."""
    command = [*LATTICE, "view", *source, "--no-open", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def explore(page: Page, source: list[str]) -> tuple[float, list[float]]:
    """Seconds from the command to the first picture, and milliseconds for each click.

    Clicks begin at once: on nodes, and then on the table's rows, which bring new pictures.
    """
    start = time.perf_counter()
    with served(source) as address:
        page.goto(address)
        page.wait_for_selector("#scene .node")
        first_picture = time.perf_counter() - start
        clicks = [
            page.evaluate(TIME_A_CLICK, [selector, turn])
            for selector in ("#scene .node", "#cells text.row")
            for turn in range(CLICKS)
        ]
        page.goto("about:blank")
    return first_picture, clicks


def main() -> None:
    data = arguments(__doc__).parse_args().data
    live = ["first picture, s", "median click, ms", "slowest click, ms"]
    print_header(["input", *live, "draw, s", "view -o, s", "page, MB"])
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(120_000)
        for name, words in INPUTS.items():
            path, *options = words.split()
            source = [str(data / path), *options]
            drawing = run(*LATTICE, "draw", *source, "-o", Path(folder, "picture.svg"))
            writing = run(*LATTICE, "view", *source, "-o", offline := Path(folder, "page.html"))
            assert drawing.status == writing.status == 0
            first_picture, clicks = explore(page, source)
            times = [first_picture, float(statistics.median(clicks)), float(max(clicks))]
            print_row(
                [name, *times, drawing.seconds, writing.seconds, offline.stat().st_size / 1e6]
            )


if __name__ == "__main__":
    main()
