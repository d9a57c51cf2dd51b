"""The options that name an oracle and say how to ask it."""

import atexit
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import lattice
from lattice.cli.options import Jobs, Scheduler, panel_flag, panel_option
from lattice.cli.output import prompt
from lattice.errors import InputError, refuse_given
from lattice.tokens import Tokens
from lattice.wording import listed

if TYPE_CHECKING:
    from concurrent.futures import Executor

PANEL = "An oracle"
# The system cannot wait for "inf".
LONGEST_TIMEOUT = 1e6
FUNCTION = "SOURCE:FUNCTION"
SOURCES = ("--oracle-grammar", "--oracle-py", "--oracle-parser", "--oracle-cmd", "--oracle-ask")


_option = partial(panel_option, PANEL)


@dataclass(frozen=True, kw_only=True)
class OracleOptions:
    """At most one oracle."""

    oracle_grammar: Annotated[str | None, _option("FILE", "Yes if this grammar derives it.")] = None
    oracle_py: Annotated[
        str | None, _option(FUNCTION, "Yes if this function of a file or module returns True.")
    ] = None
    oracle_parser: Annotated[
        str | None, _option(FUNCTION, "Yes if it returns at all, as json:loads does.")
    ] = None
    oracle_cmd: Annotated[
        str | None,
        _option("CMD", "Yes if it exits 0, given a file as its last argument or in place of {}."),
    ] = None
    oracle_ask: Annotated[bool, panel_flag(PANEL, "--oracle-ask", "Ask at the terminal.")] = False
    oracle_timeout: Annotated[
        float | None, _option("SECONDS", "A longer wait is an error. Default: 10.", 0.001)
    ] = None
    oracle_suffix: Annotated[
        str | None, _option(".EXT", "The extension of the file that CMD gets.")
    ] = None
    cache: Annotated[str | None, _option("FILE", "Keep the answers across runs.")] = None
    max_queries: Annotated[int | None, _option("N", "Ask at most N questions.", 0)] = None
    jobs: Jobs = None
    scheduler: Scheduler = None

    def open(self, tokens: Tokens) -> "lattice.Oracle | None":
        """The oracle for sentences cut into `tokens`, if the options name one."""
        self._check()
        oracle = self._oracle(tokens)
        if oracle is None:
            return None
        oracle.max_queries = self.max_queries
        return oracle if self.cache is None else oracle.cached(self.cache)

    @property
    def given(self) -> list[str]:
        """Those of the options that name an oracle."""
        values = {flag: getattr(self, flag[2:].replace("-", "_")) for flag in SOURCES}
        return [flag for flag, value in values.items() if value not in (None, False)]

    def _check(self) -> None:
        if len(given := self.given) > 1:
            raise InputError(f"{listed(given, 'and')} each name an oracle.", "Keep one.")
        if self.oracle_suffix is not None and self.oracle_cmd is None:
            raise InputError("--oracle-suffix goes with --oracle-cmd.")
        settings = {
            "--oracle-timeout": self.oracle_timeout,
            "--cache": self.cache,
            "--max-queries": self.max_queries,
        }
        if not given:
            refuse_given(settings, "needs an oracle", f"Add {listed(SOURCES)}.")

    def _oracle(self, tokens: Tokens) -> "lattice.Oracle | None":
        if self.oracle_ask:
            return lattice.asking_oracle(tokens, prompt)
        if self.oracle_grammar is not None:
            grammar = lattice.read_grammar(self.oracle_grammar, tokens)
            return lattice.grammar_oracle(grammar, tokens, executor=self._executor())
        if self.oracle_cmd is not None:
            suffix = self.oracle_suffix or ""
            return lattice.command_oracle(self.oracle_cmd, tokens, suffix=suffix, **self._running())
        if self.oracle_py is not None:
            return lattice.function_oracle(self.oracle_py, tokens, **self._running())
        if self.oracle_parser is not None:
            return lattice.parser_oracle(self.oracle_parser, tokens, **self._running())
        return None

    def _running(self) -> dict[str, Any]:
        from lattice.oracles.batches import DEFAULT_TIMEOUT

        timeout = min(LONGEST_TIMEOUT, self.oracle_timeout or DEFAULT_TIMEOUT)
        return {"timeout": timeout, "jobs": self.jobs, "executor": self._executor()}

    def _executor(self) -> "Executor | None":
        if self.scheduler is None:
            return None
        # The oracle may be asked at any time until the command ends.
        connection = ExitStack()
        atexit.register(connection.close)
        return connection.enter_context(lattice.cluster_executor(self.scheduler))
