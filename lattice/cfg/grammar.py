"""A context-free grammar as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from lattice.cfg.labels import is_helper
from lattice.files import FilePath
from lattice.tokens import Preprocessing, Sentence, Tokens, many, split

if TYPE_CHECKING:
    import pandas

    from lattice.cfg.lexer import Lexer
    from lattice.cfg.parsing.parse import Parse
    from lattice.cfg.parsing.parser import Parser
    from lattice.cfg.ties import TiedRules

AS_WRITTEN = Preprocessing()


@dataclass(frozen=True, slots=True)
class Terminal:
    """A token in a rule.

    Parameters
    ----------
    text : str
        The word or the character. Longer text stands for its tokens, one after another.

    Examples
    --------
    >>> print(Grammar("S", [Rule("S", (Terminal("good morning"),))]).terminals)
    ('good', 'morning')
    """

    text: str


@dataclass(frozen=True, slots=True)
class Nonterminal:
    """A category in a rule.

    Parameters
    ----------
    name : str
        Any text. It may be the same as a terminal's.

    Examples
    --------
    >>> Nonterminal("S") == Terminal("S")
    False
    """

    name: str


Symbol = Terminal | Nonterminal


@dataclass(frozen=True, slots=True)
class Rule:
    """A production, lhs → rhs.

    Parameters
    ----------
    lhs : str
        The name of the nonterminal that is rewritten.
    rhs : tuple of Terminal and Nonterminal
        What it is rewritten as. An empty tuple is the empty string.
    probability : float, optional
        A probability or a count. Those of a nonterminal are scaled to add up to 1.

    Examples
    --------
    >>> print(Grammar("S", [Rule("S", (Terminal("a"), Nonterminal("S"))), Rule("S", ())]))
    S → a S | λ
    """

    lhs: str
    rhs: tuple[Symbol, ...]
    probability: float | None = None

    def renamed(self, names: Mapping[str, str]) -> Rule:
        """The same rule with new names for some nonterminals.

        Parameters
        ----------
        names : mapping of str to str
            The new name for each old one.

        Returns
        -------
        Rule
        """
        rhs = (
            Nonterminal(names.get(s.name, s.name)) if isinstance(s, Nonterminal) else s
            for s in self.rhs
        )
        return Rule(names.get(self.lhs, self.lhs), tuple(rhs), self.probability)


@dataclass(frozen=True, slots=True)
class Tie:
    """Where two nonterminals stand in one rule, the second must repeat the text of the first.

    Parameters
    ----------
    opening, closing : str
        The two nonterminals' names.

    Examples
    --------
    >>> rules = Grammar.from_text("S -> A '.' B \\n A -> 'a' | 'b' \\n B -> A")
    >>> tied = Grammar("S", rules.rules, ties=(Tie("A", "B"),))
    >>> tied.accepts_all(["a . a", "a . b"])
    [True, False]
    """

    opening: str
    closing: str


@dataclass(frozen=True)
class Origin:
    """How a grammar was learnt, and how far to trust it.

    Attributes
    ----------
    learner : str
        The name of the learner.
    basis : str
        What the grammar rests on, in a few sentences for its reader.
    proven_minimal : bool
        Whether a solver proved that the lattice holds no smaller grammar.
    queries : int
        How many questions the oracle was asked.
    explained : int or None
        How many different input sentences the rules derive without listing them.
    sentences : int or None
        How many different sentences the input held.
    outliers : tuple of str
        The input sentences that were set aside as likely errors.
    fits : bool or None
        Whether the grammar's predictions agree with the sample. None if that was not checked.
    """

    learner: str
    basis: str
    proven_minimal: bool = False
    queries: int = 0
    explained: int | None = None
    sentences: int | None = None
    outliers: tuple[str, ...] = ()
    fits: bool | None = None


@dataclass(frozen=True, repr=False)
class Grammar:
    """A context-free grammar, with the way that its sentences are cut into tokens and read.

    A terminal of several tokens is stored as those tokens, and a repeated rule is stored once.

    Parameters
    ----------
    start : str
        The name of the start symbol.
    rules : sequence of Rule
        Any rules: they may be empty, cyclic or ambiguous.
    tokens : {"words", "chars"}
        Whether a sentence is a row of words or of characters.
    examples : mapping of str to tuple of str
        A few strings of each nonterminal, for people to read.
    origin : Origin, optional
        How the grammar was learnt.
    preprocessing : Preprocessing
        What was done to the text that the grammar was learnt from. New text is treated alike.
    unknown : str, optional
        The token that is read in the place of any other word that the rules lack, so that its
        context decides its category. Without it, such a word is rejected.
    ties : tuple of Tie
        Pairs of places that must hold the same text.
    lexer : Lexer, optional
        The phrases and tokens from which `Lexer.grammar` made the rules.

    Examples
    --------
    >>> grammar = Grammar.from_text("S -> 'a' S 'b' | 'a' 'b'")
    >>> print(grammar)
    S → a S b | a b
    >>> grammar.accepts("a a b b"), grammar.size
    (True, 7)
    """

    start: str
    rules: Sequence[Rule]
    tokens: Tokens = "words"
    examples: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    origin: Origin | None = field(default=None, compare=False)
    preprocessing: Preprocessing = AS_WRITTEN
    unknown: str | None = None
    ties: tuple[Tie, ...] = ()
    lexer: Lexer | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        rules = _in_single_tokens(tuple(self.rules), self.tokens)
        object.__setattr__(self, "rules", _without_repeats(rules))

    @staticmethod
    def from_text(text: str, tokens: Tokens | None = None) -> Grammar:
        """Read a grammar from text in any notation that `read_grammar` knows, other than JSON.

        Parameters
        ----------
        text : str
            Rules as NLTK, a textbook, BNF, EBNF, lark, ANTLR or `print` writes them.
        tokens : {"words", "chars"}, optional
            The token mode, unless the text shows its own.

        Returns
        -------
        Grammar

        Raises
        ------
        InputError
            If the text is no grammar. The message names the line.

        Examples
        --------
        >>> Grammar.from_text("S → a S b | ε").accepts("a a b b")
        True
        """
        from lattice.cfg.formats.reading.text import parse_text

        return parse_text(text, tokens)

    @cached_property
    def rules_of(self) -> Mapping[str, Sequence[Rule]]:
        """Each nonterminal's rules: the start first, and last any that is used but has none."""
        grouped: dict[str, list[Rule]] = {self.start: []}
        for rule in self.rules:
            grouped.setdefault(rule.lhs, []).append(rule)
        for rule in self.rules:
            for symbol in rule.rhs:
                if isinstance(symbol, Nonterminal) and symbol.name not in grouped:
                    grouped[symbol.name] = []
        return grouped

    @cached_property
    def nonterminals(self) -> tuple[str, ...]:
        """Their names, the start first."""
        return tuple(self.rules_of)

    @cached_property
    def terminals(self) -> tuple[str, ...]:
        """The tokens that the rules use, sorted."""
        return tuple(sorted(_terminals(self.rules)))

    @property
    def size(self) -> int:
        """The sum over the rules of 1 + the length of the right-hand side."""
        return sum(1 + len(rule.rhs) for rule in self.rules)

    @property
    def is_probabilistic(self) -> bool:
        """Whether any rule states a probability."""
        return any(rule.probability is not None for rule in self.rules)

    @cached_property
    def probabilities(self) -> Mapping[Rule, float]:
        """Each rule's probability, scaled so that those of a nonterminal add up to 1.

        Rules that state none share equally what the others leave.
        """
        return {
            rule: share
            for rules in self.rules_of.values()
            for rule, share in zip(rules, _shares(rules), strict=True)
        }

    @cached_property
    def parser(self) -> Parser:
        """The rules in the parser's form, made on first use."""
        from lattice.cfg.parsing.parser import Parser

        return Parser(self)

    @cached_property
    def tied_rules(self) -> TiedRules:
        """The rules in the form that honours their ties, made on first use."""
        from lattice.cfg.ties import TiedRules

        return TiedRules(self)

    @cached_property
    def has_hidden_nonterminals(self) -> bool:
        """Whether lattice made up some of the nonterminals, which trees then leave out."""
        return bool(self.lexer or self.ties or any(map(is_helper, self.nonterminals)))

    def read(self, sentence: str | Sequence[str]) -> Sentence:
        """Cut a sentence into tokens, and read them as the grammar's own input was read.

        Parameters
        ----------
        sentence : str or sequence of str
            Text, or its tokens.

        Returns
        -------
        tuple of str
            The tokens, after `preprocessing` and `unknown` have been applied.

        Examples
        --------
        >>> Grammar("S", Grammar.from_text("S -> 'the' '?'").rules, unknown="?").read("the wug")
        ('the', '?')
        """
        if not self._respells:
            return split(sentence, self.tokens)
        tokens = self.preprocessing.split(sentence, self.tokens)
        if self.unknown is None:
            return tokens
        return tuple(token if token in self._known else self.unknown for token in tokens)

    @cached_property
    def _respells(self) -> bool:
        return self.preprocessing != AS_WRITTEN or self.unknown is not None

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset((*self.terminals, *self.preprocessing.stand_ins.values()))

    def accepts(self, sentence: str | Sequence[str]) -> bool:
        """Say whether the grammar derives a sentence.

        Parameters
        ----------
        sentence : str or sequence of str
            Text, or its tokens.

        Returns
        -------
        bool

        Raises
        ------
        LimitError
            If the sentence is too long for so ambiguous a grammar.

        Examples
        --------
        >>> Grammar.from_text("S -> 'a' S | 'b'").accepts("a a b")
        True
        """
        if self.ties:
            return self.parse(sentence).accepted
        return self.parser.accepts(self.read(sentence))

    def accepts_all(self, sentences: Iterable[str | Sequence[str]]) -> list[bool]:
        """Answer `accepts` for many sentences, at a fraction of the cost of asking one by one.

        Parameters
        ----------
        sentences : iterable of str or of sequences of str

        Returns
        -------
        list of bool

        Raises
        ------
        TypeError
            If `sentences` is one string.

        Examples
        --------
        >>> Grammar.from_text("S -> 'a' S | 'b'").accepts_all(["a b", "b a"])
        [True, False]
        """
        if self.ties:
            return list(map(self.accepts, many(sentences)))
        if self._respells:
            return self.parser.accepts_all(list(map(self.read, many(sentences))))
        return self.parser.accepts_all(
            [split(s, self.tokens) if isinstance(s, str) else s for s in many(sentences)]
        )

    def parse(self, sentence: str | Sequence[str]) -> Parse:
        """Find a sentence's trees and their probability, or the place where it fails.

        Parameters
        ----------
        sentence : str or sequence of str
            Text, or its tokens.

        Returns
        -------
        Parse

        Raises
        ------
        LimitError
            If the sentence is too long for so ambiguous a grammar.

        References
        ----------
        Earley (1970), "An efficient context-free parsing algorithm".

        Examples
        --------
        >>> print(Grammar.from_text("S -> 'a' S | 'b'").parse("a b").best)
        (S a (S b))
        """
        if self.preprocessing.prose:
            sentence = Preprocessing(prose=True).split(sentence, self.tokens)
        return self._parse_class(self, split(sentence, self.tokens))

    @cached_property
    def _parse_class(self) -> type[Parse]:
        """Importing it takes a third as long as a short sentence does, so that is done once."""
        from lattice.cfg.parsing.parse import Parse

        return Parse

    def log_probabilities(self, sentences: Iterable[str | Sequence[str]]) -> list[float]:
        """Give the natural logarithm of each sentence's probability, summed over its trees.

        Parameters
        ----------
        sentences : iterable of str or of sequences of str

        Returns
        -------
        list of float
            Minus infinity for a sentence that the grammar does not derive.

        Raises
        ------
        TypeError
            If `sentences` is one string.

        Examples
        --------
        >>> Grammar.from_text("S -> 'a' S | 'b'").log_probabilities(["b", "a"])
        [-0.693..., -inf]
        """
        if self.ties:
            return [self.parse(sentence).log_probability for sentence in many(sentences)]
        return self.parser.log_probabilities(list(map(self.read, many(sentences))))

    def surprisals(self, sentence: str | Sequence[str]) -> list[float]:
        """Give each token's surprisal: −log₂ of its probability after the tokens before it.

        Parameters
        ----------
        sentence : str or sequence of str
            Text, or its tokens.

        Returns
        -------
        list of float
            Bits for each token, and last for the sentence's end. They are infinite from the
            place where the sentence fails.

        Raises
        ------
        InputError
            If the grammar has ties.

        References
        ----------
        Stolcke (1995), "An efficient probabilistic context-free parsing algorithm that computes
        prefix probabilities". Hale (2001), "A probabilistic Earley parser as a psycholinguistic
        model".

        Examples
        --------
        >>> grammar = Grammar.from_text("S -> 'a' S [0.25] | 'b' [0.75]")
        >>> [round(bits, 2) for bits in grammar.surprisals("a b")]
        [2.0, 0.42, 0.0]
        """
        from lattice.cfg.prediction import surprisals

        return surprisals(self, self.read(sentence))

    def next_tokens(self, beginning: str | Sequence[str] = ()) -> dict[str | None, float]:
        """Give the distribution of the token that follows the beginning of a sentence.

        Parameters
        ----------
        beginning : str or sequence of str
            Text, or its tokens.

        Returns
        -------
        dict
            Each token's probability, the likeliest first. The key None is the sentence's end.
            It is empty if no sentence begins so.

        Raises
        ------
        InputError
            If the grammar has ties.

        Examples
        --------
        >>> grammar = Grammar.from_text("S -> S 'b' [0.25] | 'a' [0.75]")
        >>> {token: round(p, 2) for token, p in grammar.next_tokens("a b").items()}
        {None: 0.75, 'b': 0.25}
        """
        from lattice.cfg.prediction import next_tokens

        return next_tokens(self, self.read(beginning))

    def generate(
        self, n: int = 10, seed: int = 0, max_length: int | None = None, *, distinct: bool = False
    ) -> list[Sentence]:
        """Draw random sentences by the rules' probabilities.

        Parameters
        ----------
        n : int
            How many.
        seed : int
            The same seed gives the same sentences.
        max_length : int, optional
            The most tokens that a sentence may have. By default, 200 more than the shortest has.
        distinct : bool
            Give no sentence twice. There are then fewer than `n` if the language has no more.

        Returns
        -------
        list of tuple of str

        Raises
        ------
        LimitError
            If even the shortest sentence has over a million tokens.

        Examples
        --------
        >>> sorted(Grammar.from_text("S -> 'a' | 'b'").generate(5, distinct=True))
        [('a',), ('b',)]
        """
        from lattice.cfg.sampling import distinct_sentences, random_sentences

        if distinct:
            return list(distinct_sentences(self, n, seed, max_length))
        return list(islice(random_sentences(self, seed, max_length), n))

    def cover(self, max_length: int | None = None) -> list[Sentence]:
        """Give a small set of sentences that between them use every rule.

        Parameters
        ----------
        max_length : int, optional
            The most tokens that a sentence may have. Rules that need more are left out.

        Returns
        -------
        list of tuple of str

        References
        ----------
        Purdom (1972), "A sentence generator for testing parsers".

        Examples
        --------
        >>> Grammar.from_text("S -> 'a' S | 'b' S | 'c'").cover()
        [('a', 'b', 'c')]
        """
        from lattice.cfg.cover import covering_sentences

        return covering_sentences(self, max_length)

    def shortest(self, n: int = 10, max_length: int | None = None) -> list[Sentence]:
        """List the first sentences by length and then alphabetically.

        Parameters
        ----------
        n : int
            How many. There are fewer if the language has no more.
        max_length : int, optional
            The most tokens that a sentence may have.

        Returns
        -------
        list of tuple of str

        Raises
        ------
        LimitError
            If listing so many in order takes too long.

        Examples
        --------
        >>> Grammar.from_text("S -> 'a' S | 'b'").shortest(2)
        [('b',), ('a', 'b')]
        """
        from lattice.cfg.shortest import shortest_sentences

        return list(shortest_sentences(self, n, max_length))

    def renamed(self, names: Mapping[str, str]) -> Grammar:
        """Give some nonterminals new names. The language and the probabilities stay the same.

        Parameters
        ----------
        names : mapping of str to str
            The new name for each old one.

        Returns
        -------
        Grammar

        Raises
        ------
        InputError
            If there is no such nonterminal, or two would have the same name.

        Examples
        --------
        >>> print(Grammar.from_text("S -> X 'b' \\n X -> 'a'").renamed({"X": "Letter"}))
        S → Letter b
        Letter → a
        """
        from lattice.cfg.renaming import renamed

        return renamed(self, names)

    def summary(self) -> str:
        """Show the grammar, or if it is large and probabilistic, its main rules and examples.

        Returns
        -------
        str
            The same as `str(grammar)` for up to 200 rules that are not single words.

        Examples
        --------
        >>> print(Grammar.from_text("S -> 'a' S | 'b'").summary())
        S → a S | b
        """
        from lattice.cfg.formats.summary import summary

        return summary(self)

    def to_pandas(self) -> pandas.DataFrame:
        """List the rules in a data frame.

        Returns
        -------
        pandas.DataFrame
            A row for each rule, with the columns `lhs`, `rhs` (as it is printed) and
            `probability`.

        Examples
        --------
        >>> Grammar.from_text("S -> 'a' S | 'b'").to_pandas()
          lhs  rhs  probability
        0   S  a S          0.5
        1   S    b          0.5
        """
        import pandas

        from lattice.cfg.formats.arrows import arrow_notation

        spell = arrow_notation(self).alternative
        rows = [(rule.lhs, spell(rule.rhs), share) for rule, share in self.probabilities.items()]
        return pandas.DataFrame(rows, columns=["lhs", "rhs", "probability"])

    def save(self, path: FilePath) -> None:
        """Write the grammar in the format that the file's extension names.

        Parameters
        ----------
        path : str or path
            A .json, .cfg, .pcfg, .lark, .ebnf or .g4 file. Only JSON keeps everything.

        Raises
        ------
        InputError
            If the extension is unknown, or the file cannot be written.

        Examples
        --------
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     Grammar.from_text("S -> 'a' S | 'b'").save(f"{folder}/grammar.lark")
        """
        from lattice.cfg.formats.files import write_grammar

        write_grammar(self, path)

    def __str__(self) -> str:
        from lattice.cfg.formats.arrows import as_arrows

        return as_arrows(self)

    def __repr__(self) -> str:
        return f"<Grammar: start {self.start}, {len(self.rules):,} rules, size {self.size:,}>"

    def __getstate__(self) -> dict[str, Any]:
        # What is cached is large, and quickly made again by whoever receives the grammar.
        return {entry.name: getattr(self, entry.name) for entry in fields(self)}

    def _repr_html_(self) -> str:
        from lattice.view.notebook import html

        return html(self)


def _terminals(rules: Iterable[Rule]) -> set[str]:
    return {symbol.text for rule in rules for symbol in rule.rhs if isinstance(symbol, Terminal)}


def _in_single_tokens(rules: tuple[Rule, ...], tokens: Tokens) -> tuple[Rule, ...]:
    if all(split(text, tokens) == (text,) for text in _terminals(rules)):
        return rules

    def pieces(symbol: Symbol) -> Iterable[Symbol]:
        return (
            map(Terminal, split(symbol.text, tokens)) if isinstance(symbol, Terminal) else [symbol]
        )

    return tuple(
        replace(rule, rhs=tuple(piece for symbol in rule.rhs for piece in pieces(symbol)))
        for rule in rules
    )


def _without_repeats(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """A repeated rule adds its probability to the first of its kind."""
    places: dict[tuple[str, tuple[Symbol, ...]], int] = {}
    kept: list[Rule] = []
    for rule in rules:
        place = places.setdefault((rule.lhs, rule.rhs), len(kept))
        if place == len(kept):
            kept.append(rule)
        elif rule.probability is not None:
            kept[place] = replace(
                rule, probability=rule.probability + (kept[place].probability or 0)
            )
    return tuple(kept)


def _shares(rules: Sequence[Rule]) -> list[float]:
    stated = [rule.probability for rule in rules if rule.probability is not None]
    rest = max(0.0, 1 - sum(stated)) / max(1, len(rules) - len(stated))
    weights = [rest if rule.probability is None else rule.probability for rule in rules]
    total = sum(weights)
    return [weight / total if total else 1 / len(rules) for weight in weights]
