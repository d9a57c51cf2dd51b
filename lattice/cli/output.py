"""Results go to standard output; progress and notes go to standard error."""

import json
import shutil
import sys
import time
from collections.abc import Mapping
from typing import Any

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_REDRAWS = 0.1
SECONDS_BETWEEN_LOG_LINES = 5.0


class StatusLine:
    """Progress, once work has gone on for a moment: one line on a terminal, a few in a log."""

    def __init__(self) -> None:
        self._shown = False
        self._due = 0.0
        self.clear()

    def show(self, stage: str, done: int, total: int | None) -> None:
        """Show how far a stage has come, if it is time to."""
        if time.monotonic() < self._due:
            return
        text = f"{stage}: {done:,}" + (f" of {total:,}" if total else "")
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            sys.stderr.write(f"\x1b[K\x1b[2m{text[:width]}\x1b[0m\r")
            self._shown = True
            self._due = time.monotonic() + SECONDS_BETWEEN_REDRAWS
        else:
            sys.stderr.write(f"{text}\n")
            self._due = time.monotonic() + SECONDS_BETWEEN_LOG_LINES
        sys.stderr.flush()

    def clear(self) -> None:
        """Make room for other text."""
        if self._shown:
            sys.stderr.write("\x1b[K")
            sys.stderr.flush()
        self._shown = False
        self._due = time.monotonic() + QUIET_SECONDS * (1 if sys.stderr.isatty() else 2)


status = StatusLine()


def say(*lines: str) -> None:
    """Print lines of a result."""
    status.clear()
    print("\n".join(lines))


def remark(text: str) -> None:
    """Print a note or an error."""
    status.clear()
    print(text, file=sys.stderr)


def emit_json(value: Mapping[str, Any]) -> None:
    """Print the one object that `--json` promises."""
    say(json.dumps(value, ensure_ascii=False))


def prompt(question: str) -> str:
    """Ask on standard error, so that standard output holds only the result."""
    status.clear()
    print(question, end="", file=sys.stderr, flush=True)
    return input()
