"""Learning a grammar in the background, with progress that can be read and a way to stop."""

import logging
import threading
import time
from typing import cast, get_args

from lattice.errors import InputError, LatticeError
from lattice.learn import Learner, learn
from lattice.progress import listening
from lattice.syntax.table import SubstringTable
from lattice.view.explorer.grammars import GrammarView
from lattice.view.explorer.ids import Json


class StoppedError(Exception):
    """Raised inside a learner, when it next reports progress."""


class Learning:
    """At most one run at a time. `result` is the newest grammar, and `version` counts them."""

    def __init__(self, table: SubstringTable, result: GrammarView | None) -> None:
        self._table = table
        self.result = result
        self.version = int(result is not None)
        self.learners = [name for name in get_args(Learner) if name != "queries"]
        if table.oracle is not None:
            self.learners.insert(0, "queries")
        self._run: _Run | None = None
        self._starting = threading.Lock()

    def start(self, learner: str) -> None:
        """Begin, unless a run is under way."""
        if learner not in self.learners:
            raise InputError("There is no such learner.")
        with self._starting:
            if self._run is None or self._run.is_over:
                self._run = _Run(cast(Learner, learner))
                threading.Thread(target=self._learn, args=[self._run], daemon=True).start()

    def stop(self) -> None:
        """Give up the run. The grammar from before it stays."""
        if self._run is not None:
            self._run.is_over = True

    def state(self) -> Json:
        """How far the run has come, or why it failed."""
        if (run := self._run) is None:
            return {"version": self.version}
        # The version is read last, so that a run is never seen to be over without its grammar.
        progress = None if run.is_over else run.progress | {"seconds": run.seconds}
        return {
            "learner": run.learner,
            "progress": progress,
            "error": run.error,
            "version": self.version,
        }

    def _learn(self, run: "_Run") -> None:
        oracle = self._table.oracle if run.learner == "queries" else None
        try:
            with listening(run.report):
                grammar = learn(self._table.corpus, run.learner, oracle=oracle)
                run.report("Finding its nonterminals in the lattice", 0, None)
            self.result = GrammarView(grammar, self._table)
            self.version += 1
        except StoppedError:
            pass
        except LatticeError as error:
            run.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("The %s learner failed.", run.learner)
            run.error = "The learner failed. The server's terminal says why."
        run.is_over = True


class _Run:
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.is_over = False
        self.error: str | None = None
        self.progress: Json = {"stage": "Starting"}
        self._began = time.monotonic()

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self._began)

    def report(self, stage: str, done: int, total: int | None) -> None:
        if self.is_over:
            raise StoppedError
        self.progress = {"stage": stage, "done": done, "total": total}
