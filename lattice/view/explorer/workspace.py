"""What a server holds for its pages: inputs, grammars and runs of learners.

Nothing here is "the current one". Each has an id, and every question names the ones that it is
about, so two tabs cannot disturb each other. The ids of inputs and grammars are digests of their
content. Asked about one that it does not hold, as after a restart, the server says that it is
missing, and the page sends it again or asks to be reloaded.
"""

import secrets
import threading
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from lattice.cfg.formats.files import WRITERS
from lattice.cfg.formats.json import from_json
from lattice.cfg.grammar import Grammar
from lattice.errors import InputError
from lattice.files import parse_json
from lattice.syntax.grammar_table import grammar_table
from lattice.syntax.table import needs_strings
from lattice.view.explorer import grammars
from lattice.view.explorer.answers import Answers
from lattice.view.explorer.documents import read_document
from lattice.view.explorer.examples import EXAMPLES
from lattice.view.explorer.ids import Json
from lattice.view.explorer.learning import Run
from lattice.view.explorer.notes import collected_notes
from lattice.view.explorer.subject import Subject

T = TypeVar("T")

# These questions change what the server holds.
ACTIONS = ("open", "language", "keep_grammar", "learn", "stop")
INPUTS_HELD = 8
GRAMMARS_HELD = 32


class MissingError(Exception):
    """A question names an input or a grammar that the server does not hold."""

    def __init__(self, id: str) -> None:
        self.id = id


class _Recent(Generic[T]):
    """The values that were used last, by their ids."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._values: dict[str, T] = {}
        self._lock = threading.Lock()

    def keep(self, id: str, value: T) -> str:
        with self._lock:
            self._values[id] = self._values.pop(id, value)
            if len(self._values) > self._limit:
                del self._values[next(iter(self._values))]
        return id

    def __getitem__(self, id: str) -> T:
        if (value := self._values.get(id)) is None:
            raise MissingError(id)
        self.keep(id, value)
        return value


class Workspace:
    """Each public method but `question` is a question, whose first parameter names an input.

    Parameters are text from the network. They never name a file or an oracle of this machine.
    """

    def __init__(self, given: Answers | None) -> None:
        self._given = given
        self._inputs: _Recent[Answers] = _Recent(INPUTS_HELD)
        self._grammars: _Recent[Grammar] = _Recent(GRAMMARS_HELD)
        self._runs: _Recent[Run] = _Recent(GRAMMARS_HELD)

    def question(self, name: str, input: str) -> Callable[..., object] | None:
        """The question of this name about an input. The empty id stands for the command's own."""
        if name.startswith("_") or name == "question":
            return None
        if name in vars(Workspace):
            return partial(getattr(self, name), input)
        return getattr(self._answers(input), name) if name in vars(Answers) else None

    def about(self, input: str) -> Json:
        """What the page is told first."""
        start = {"live": True, "examples": None if self._given else EXAMPLES}
        return self._answers(input).about() | start if input or self._given else start

    def open(self, _: str, name: str, content: str, options: str = "") -> str:
        """Read a file that the page has sent in base 64, and give its id."""
        if self._given is not None:
            raise InputError("This explorer shows one input.", "Run lattice view without INPUT.")
        return self._keep(read_document(name, content, options.split()))

    def language(self, input: str, grammar: str) -> str:
        """Make the table of a grammar's language, and give its id."""
        sample, chosen = self._answers(input).subject, self._grammar(input, grammar)
        corpus = needs_strings(sample.table, "grammars").corpus
        with collected_notes() as notes:
            table = grammar_table(chosen, corpus)
        return self._keep(Subject(table, sample.title, chosen, notes, sample=sample.id))

    def keep_grammar(self, _: str, text: str) -> str:
        """Take back a grammar that a page was given earlier."""
        grammar = from_json(parse_json(text, "the page's grammar"))
        return self._grammars.keep(grammars.grammar_id(grammar), grammar)

    def grammar(self, input: str, grammar: str) -> Json:
        """Its rules, and the concepts of its nonterminals if the input's table is its own."""
        subject = self._answers(input).subject
        return grammars.describe(self._grammar(input, grammar), subject.table)

    def grammar_file(self, input: str, grammar: str, format: str) -> str:
        """The text of a download."""
        stem = self._answers(input).subject.stem
        if format not in WRITERS:
            raise InputError("There is no such format.")
        return WRITERS[format](self._grammar(input, grammar), stem)

    def parse(self, input: str, grammar: str, sentence: str) -> Json:
        """A sentence's first trees, or why it has none."""
        return grammars.parse(self._grammar(input, grammar), sentence)

    def learn(self, input: str, learner: str, time_limit: str = "") -> str:
        """Start a run, and give its id."""
        subject = self._answers(input).subject
        corpus = needs_strings(subject.table, "learners").corpus
        return self._runs.keep(
            secrets.token_hex(8), Run(corpus, subject.oracle, learner, time_limit)
        )

    def progress(self, _: str, run: str) -> Json:
        """How far a run has come; at its end, the id of its grammar or the reason it has none."""
        state, grammar = self._run(run).state()
        if grammar is None:
            return state
        return state | {"grammar": self._grammars.keep(grammars.grammar_id(grammar), grammar)}

    def stop(self, _: str, run: str) -> None:
        """Give a run up."""
        self._run(run).stop()

    def _keep(self, subject: Subject) -> str:
        return self._inputs.keep(subject.id, Answers(subject))

    def _answers(self, input: str) -> Answers:
        if self._given is not None and input in ("", self._given.subject.id):
            return self._given
        return self._inputs[input]

    def _grammar(self, input: str, id: str) -> Grammar:
        subject = self._answers(input).subject
        if subject.grammar is not None and id == subject.grammar_id:
            return subject.grammar
        return self._grammars[id]

    def _run(self, id: str) -> Run:
        try:
            return self._runs[id]
        except MissingError:
            raise InputError("The server was restarted, which ended the run.") from None
