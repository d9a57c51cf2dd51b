"""Learning a grammar in the background, with progress that can be read and a way to stop."""

import logging
import re
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import cast

from lattice.cfg.grammar import Grammar
from lattice.corpus.corpus import Corpus
from lattice.errors import InputError, LatticeError
from lattice.learn import Learner, learn
from lattice.oracles.oracle import Oracle
from lattice.view.explorer.ids import Json
from lattice.view.explorer.notes import collected_notes

LEARNERS = {
    "queries": "Asks the oracle which new sentences are allowed.",
    "mdl": "Seeks the shortest description of grammar and sample. The usual choice.",
    "exact": "Derives just these sentences, and no new one.",
    "substitutable": "Takes strings that share one context to share all. For small, clean samples.",
    "strong": "Like substitutable, but also finds the trees (Clark 2013).",
    "reversible": "Learns a finite-state language, in which nothing nests.",
}


def learners_for(oracle: Oracle | None) -> dict[str, str]:
    """The learners that can run, the usual one first, each with what it does."""
    return {name: text for name, text in LEARNERS.items() if oracle or name != "queries"}


class _StoppedError(Exception):
    """Raised inside a learner, when it next reports progress."""


class Run:
    """One run of a learner, in a thread of its own and with its own allowance of queries."""

    def __init__(
        self, corpus: Corpus, oracle: Oracle | None, learner: str, time_limit: str
    ) -> None:
        if learner not in learners_for(oracle):
            raise InputError("There is no such learner.")
        if not re.fullmatch(r"([0-9]{1,6}(\.[0-9]+)?)?", time_limit):
            raise InputError("The time limit must be a number of seconds.")
        self._began = time.monotonic()
        self._progress: Json = {"stage": "Starting"}
        self._is_stopped = False
        self._outcome: tuple[Json, Grammar | None] | None = None
        learning = partial(
            learn,
            corpus,
            cast(Learner, learner),
            oracle=oracle.branch() if oracle is not None and learner == "queries" else None,
            time_limit=float(time_limit) if time_limit else None,
        )
        threading.Thread(target=self._learn, args=[learning], daemon=True).start()

    def stop(self) -> None:
        """Give up the run. It counts as over at once, though its thread may take a moment."""
        self._is_stopped = True

    def state(self) -> tuple[Json, Grammar | None]:
        """Its progress, its notes or its error; and its grammar once there is one."""
        if self._is_stopped:
            return {}, None
        seconds = int(time.monotonic() - self._began)
        return self._outcome or ({"progress": self._progress | {"seconds": seconds}}, None)

    def _learn(self, learning: Callable[[], Grammar]) -> None:
        try:
            with collected_notes(self._report) as notes:
                grammar = learning()
            self._outcome = {"notes": notes}, grammar
        except _StoppedError:
            pass
        except LatticeError as error:
            self._outcome = {"error": error.with_flags}, None
        except Exception:
            logging.getLogger(__name__).exception("The learner failed.")
            self._outcome = {"error": "The learner failed. The server's terminal says why."}, None

    def _report(self, stage: str, done: int, total: int | None) -> None:
        if self._is_stopped:
            raise _StoppedError
        self._progress = {"stage": stage, "done": done, "total": total}
