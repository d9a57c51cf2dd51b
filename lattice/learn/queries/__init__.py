"""Learning a grammar from a few sentences and an oracle that says yes or no.

`tokens` learns the lexer from the seeds. `phrases` then learns a grammar over the tokens, as a
table of forms and slots whose concepts are the nonterminals. `export` joins the two.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lattice.budget import Budget
from lattice.cfg.grammar import Grammar, Origin
from lattice.cfg.rewrite.rules import RuleSet
from lattice.cfg.transform import listing, trim
from lattice.learn.minimal import minimise
from lattice.learn.queries import settings
from lattice.learn.queries.export import as_grammar
from lattice.learn.queries.phrases.concepts import as_rules
from lattice.learn.queries.phrases.guesses import tokens_of
from lattice.learn.queries.phrases.hypothesis import Hypothesis
from lattice.learn.queries.phrases.search import Search
from lattice.learn.queries.phrases.teacher import Teacher
from lattice.learn.queries.resume import restore_table, restore_tokens
from lattice.learn.queries.tokens import Tokenised, brackets_of, is_formal, learn_tokens
from lattice.learn.queries.tokens.classes import Fits
from lattice.learn.queries.tokens.follow import find_follow_restrictions
from lattice.learn.queries.tokens.lexicon import Lexicon
from lattice.learn.smallest.search import rewritten
from lattice.learn.task import Task
from lattice.oracles.oracle import Oracle
from lattice.tokens import Sentence, show

# A learnt grammar, given the seeds that it must list.
WithListed = Callable[[Sequence[Sentence]], Grammar]


def learn(task: Task) -> Grammar:
    """A grammar of the oracle's language. It lists any seed that its rules do not explain."""
    oracle = task.oracle
    assert oracle is not None
    seeds = sorted(task.corpus.counts(), key=len)
    queries = settings.QUERIES + settings.QUERIES_PER_CHARACTER * sum(map(len, seeds))
    queries += settings.QUERIES_PER_ENTRY * len(task.dictionary)
    budget = Budget(queries * settings.STEPS_PER_QUERY, task.time_limit, oracle, queries)

    def accepts(text: str) -> bool:
        budget.check(1)
        return oracle(tuple(text))

    earlier = task.grammar
    new = seeds if earlier is None else _underived(earlier, seeds)
    texts, is_verbatim = ["".join(seed) for seed in new], earlier is None or not earlier.lexer
    with budget.up_to(settings.TOKENS_SHARE):
        if earlier is None and task.corpus.tokens == "chars":
            is_verbatim = is_formal(texts, accepts)
    if earlier is not None and not new:
        with_listed: WithListed = lambda _: earlier  # noqa: E731
    elif is_verbatim:
        with_listed = _over_tokens(task, oracle, budget, new)
    else:
        with_listed = _over_text(task, oracle, budget, texts, accepts)
    grammar = with_listed([])
    missed = _underived(grammar, seeds)
    if missed and not task.drop_outliers:
        grammar = with_listed(missed)
    origin = Origin(
        "queries",
        "The search was cut short: raise --max-queries or --time-limit." * budget.cut_short,
        proven_minimal=grammar.origin is not None and grammar.origin.proven_minimal,
        explained=len(seeds) - len(missed),
        sentences=len(seeds),
        outliers=tuple(show(seed, task.corpus.tokens) for seed in missed),
    )
    return replace(grammar, origin=origin)


def _underived(grammar: Grammar, seeds: list[Sentence]) -> list[Sentence]:
    return [seed for seed, ok in zip(seeds, grammar.accepts_all(seeds), strict=True) if not ok]


def _over_tokens(task: Task, oracle: Oracle, budget: Budget, seeds: list[Sentence]) -> WithListed:
    """Words, or the few letters of a formal language. Their grammar is made as small as can be."""
    lexicon = Lexicon(is_verbatim=True, closers=brackets_of(seeds))
    hypothesis = Hypothesis(Teacher(oracle, budget, lexicon), task.seed)
    if task.grammar is not None:
        restore_table(hypothesis, RuleSet.of(task.grammar))
    Search(hypothesis, seeds).run(task.dictionary)
    grammar = as_rules(hypothesis).grammar(task.corpus.tokens)
    if grammar.rules and budget.cut_short:
        grammar = rewritten(grammar, binary=False)
    elif grammar.rules and not task.binary:
        grammar = minimise(grammar, seed=task.seed, time_limit=budget.seconds_left)
    return lambda missed: trim(listing(missed, grammar)) if missed else grammar


def _over_text(
    task: Task, oracle: Oracle, budget: Budget, seeds: list[str], accepts: Fits
) -> WithListed:
    """Text, whose grammar keeps its tokens and phrases whole so that a person can read it."""
    lexicon, rules = Lexicon(), RuleSet[str]()
    if task.grammar is not None and task.grammar.lexer:
        lexicon, rules = restore_tokens(task.grammar, task.grammar.lexer)
    known = [tuple(token for token in body if isinstance(token, str)) for _, body in rules]
    tokenised = Tokenised({}, [])
    with budget.up_to(settings.TOKENS_SHARE):
        tokenised = learn_tokens(lexicon, accepts, seeds, task.dictionary, known)
    hypothesis = Hypothesis(Teacher(oracle, budget, lexicon), task.seed)
    restore_table(hypothesis, rules)
    search = Search(hypothesis, list(dict.fromkeys(tokenised.seeds.values())))
    search.run(tokenised.candidates)
    tokens = [*tokens_of(hypothesis), *sorted(hypothesis.teacher.brackets)]
    with budget.up_to():
        find_follow_restrictions(lexicon, accepts, tokens, hypothesis.teacher.accepted)
    rules = as_rules(hypothesis)
    return lambda missed: as_grammar(rules, lexicon, ["".join(seed) for seed in missed])
