"""The loop of the phrase learner: explain the shortest sentence that fails, test, repair, guess."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, islice

from lattice.learn.queries import settings
from lattice.learn.queries.phrases import guesses
from lattice.learn.queries.phrases.concepts import prune
from lattice.learn.queries.phrases.derivations import derivations
from lattice.learn.queries.phrases.explain import add_literally, explain
from lattice.learn.queries.phrases.fill import fill
from lattice.learn.queries.phrases.forms import Cell, witness
from lattice.learn.queries.phrases.hypothesis import EMPTY_CONTEXT, Hypothesis
from lattice.learn.queries.phrases.operands import Operands
from lattice.learn.queries.phrases.reduce import excerpts, reductions
from lattice.learn.queries.phrases.repair import repair
from lattice.learn.queries.tokens.lexicon import SAMPLE
from lattice.progress import report
from lattice.tokens import Sentence


class Search:
    """`examples` counts how often each reduced sentence has had to be explained."""

    def __init__(self, hypothesis: Hypothesis, seeds: Sequence[Sentence]) -> None:
        self.hypothesis = hypothesis
        self.seeds = seeds
        self.examples: Counter[Sentence] = Counter()
        self._repairs = self._surprising_seeds = 0
        self._unexplained = set(seeds)
        self._required: list[Sentence] = []
        for token, known in hypothesis.teacher.lexicon.classes.items():
            form = hypothesis.form((token,), EMPTY_CONTEXT)
            form.strings += [(text + SAMPLE,) for text in known.extremes]
        self._readings: dict[str, Sentence] = {}

    def run(self, candidates: Sequence[str]) -> None:
        """Learn from the seeds, and then from guesses, which may use these further tokens.

        A table that was restored from an earlier result learns from the seeds alone.
        """
        hypothesis, teacher = self.hypothesis, self.hypothesis.teacher
        budget, known = teacher.budget, {*candidates, *chain(*self.seeds)}
        self._readings = {token: teacher.lexicon.reading(token, known) for token in candidates}
        for token in chain(*self.seeds):
            self._readings.pop(token, None)
        with budget.up_to(settings.SEEDS_SHARE):
            self.seeds = [part for seed in self.seeds for part in excerpts(teacher, seed)]
            self._unexplained = set(self.seeds)
            teacher.observe([*self.seeds, *sorted(map(witness, hypothesis.inherited))])
            self.settle(thoroughly=bool(hypothesis.inherited))
        if hypothesis.inherited:
            return
        was_cut_short, queries = budget.cut_short, self._queries_for_guesses()
        with budget.up_to(settings.GUESSES_SHARE):
            for _ in range(settings.GUESS_ROUNDS):
                if not self._guess_each_way(queries) or len(teacher.answers) > settings.FEW_QUERIES:
                    break
        # There is always more to guess, so only a limit that the user set cuts that short.
        budget.cut_short = was_cut_short or (budget.cut_short and teacher.is_limited)
        with budget.up_to(settings.LAST_SHARE):
            prune(hypothesis, [*self.examples, *self.seeds])
            # Repairs take out some right crosses with the wrong ones.
            if self.settle(thoroughly=True) and self._repairs and self._recombine(queries):
                self.settle(thoroughly=True)
        with budget.up_to():
            explained = self.examples.total()
            self.learn(self.seeds)
            # If the tests had to stop, what has just been learnt still gets some.
            count = settings.TESTS_PER_FORM * len(self.examples)
            for depth in (2, 6) if self.examples.total() > explained else ():
                self.test(self._sentence_cells(), depth, count)
            self.learn(self.seeds)

    @cached_property
    def operands(self) -> Operands:
        """The operands. Each is a form from the start, so that it is a slot wherever it stands."""
        operands = Operands(self.hypothesis.teacher, self.seeds[: settings.SEEDS_SEARCHED])
        for token in operands.tokens:
            self.hypothesis.form((token,), EMPTY_CONTEXT)
        return operands

    def new_cells(self) -> list[Cell]:
        """The crosses that the table did not have at the start."""
        cells = ((slot, form) for slot in self.hypothesis.slots for form in slot.forms)
        return [cell for cell in cells if cell not in self.hypothesis.inherited]

    def _sentence_cells(self) -> list[Cell]:
        return [(self.hypothesis.root, form) for form in self.hypothesis.root.forms]

    def settle(self, thoroughly: bool = False) -> bool:
        """Explain the seeds and test the table, until both go well. False if they never do."""
        hypothesis = self.hypothesis
        for turn in range(settings.TEST_ROUNDS * (1 + 2 * thoroughly)):
            self.learn([*self._required, *self.seeds])
            if not turn and not thoroughly:
                self.test(fill(hypothesis, hypothesis.slots, ()), 1)
            cells, count = self.new_cells(), settings.TESTS_PER_FORM * len(self.examples)
            if thoroughly:
                count += min(
                    settings.MOST_TESTS_FOR_REPAIRS, settings.TESTS_PER_REPAIR * self._repairs
                )
            depths = settings.DEPTHS if thoroughly else (1 + turn % 2,)
            repairs = sum(self.test(cells, depth, count) for depth in depths)
            whole = self._sentence_cells() if thoroughly else []
            is_small = len(hypothesis.teacher.answers) <= settings.FEW_QUERIES
            repairs += self.test(whole, settings.DEEP if is_small else depths[-1], count)
            if is_settled := repairs <= count // settings.TESTS_PER_FAULT:
                break
        self.learn(self.seeds)
        return is_settled

    def learn(self, sentences: Iterable[Sentence], required: bool = True) -> None:
        """Make these sentences parse, shortest first. Those not `required` get fewer attempts.

        Each is on the agenda with the sentence that it was reduced from. Once the reductions of
        one have often left its parse failing at the same token, it is explained as it stands.
        """
        hypothesis, teacher = self.hypothesis, self.hypothesis.teacher
        agenda = [(len(sentence), sentence, sentence) for sentence in sentences]
        heapq.heapify(agenda)
        stalls: Counter[tuple[Sentence, int | None]] = Counter()
        while agenda:
            teacher.budget.check()
            _, sentence, source = heapq.heappop(agenda)
            if hypothesis.parser.accepts(sentence):
                self._report(sentence)
            elif sentence in self._unexplained and not teacher.confirms(sentence):
                continue
            elif required or (teacher.is_distinct(sentence) and teacher.is_sure(sentence)):
                stalls[key := (source, hypothesis.parser.failure(source))] += 1
                is_stalled = stalls[key] > settings.STALLS
                if is_stalled and sentence != source:
                    continue
                shorter = [sentence] if is_stalled else reductions(hypothesis, sentence)
                if required or self._is_worthwhile(shorter[-1]):
                    self._required += shorter[-1:] * required
                    self._surprising_seeds += sentence in self._unexplained
                    self._explain(shorter[-1])
                    for link in shorter:
                        heapq.heappush(agenda, (len(link), link, source))

    def _is_worthwhile(self, guess: Sentence) -> bool:
        """Not if it has failed before, or if what is new in it is text that the oracle skips."""
        failure = min(self.hypothesis.parser.failure(guess) or 0, len(guess) - 1)
        is_skipped = self.hypothesis.teacher.is_swallowed(guess, [failure] * bool(guess), True)
        return self.examples[guess] < settings.GUESS_ATTEMPTS and not is_skipped

    def _explain(self, sentence: Sentence) -> None:
        """Add to the table what the sentence needs, and test the new crosses."""
        self.examples[sentence] += 1
        if self.examples[sentence] > settings.ATTEMPTS:
            crosses = add_literally(self.hypothesis, sentence)
        else:
            crosses = explain(self.hypothesis, self.operands, sentence)
        for _ in range(settings.TEST_ROUNDS):
            crosses = [(slot, form) for slot, form in crosses if form in slot.forms]
            if not self.test(crosses, 1):
                break

    def _report(self, sentence: Sentence) -> None:
        if sentence in self._unexplained:
            self._unexplained.remove(sentence)
            report("seeds explained", len(self.seeds) - len(self._unexplained), len(self.seeds))

    def test(
        self, cells: Sequence[Cell], depth: int, most: int = settings.TESTS_PER_EXAMPLE
    ) -> int:
        """Ask about the most unusual of many derivations, and return the number of repairs made."""
        hypothesis, teacher = self.hypothesis, self.hypothesis.teacher
        count = min(most, len(cells) * (2 + self._repairs))
        through = hypothesis.random.choices(cells, k=settings.DRAWS * count) if cells else []
        teacher.budget.check(len(through))
        drawn = {tree.sentence(): tree for tree in derivations(hypothesis, through, depth)}
        novelty = {s: teacher.novelty(s) for s in drawn if not teacher.answers.get(s)}
        count = min(count, count // 3 + sum(map(bool, novelty.values())))
        chosen = sorted(novelty, key=lambda sentence: -novelty[sentence])[:count]
        repairs = 0
        for sentence in chosen:
            if drawn[sentence].is_derivation() and not teacher(sentence):
                repairs += repair(hypothesis, drawn[sentence])
        self._repairs += repairs
        return repairs

    def _queries_for_guesses(self) -> float:
        """What one kind of guess may take: more if the seeds took more, or surprised more."""
        queries = settings.GUESS_SHARE * len(self.hypothesis.teacher.answers)
        queries += settings.GUESSES_PER_TOKEN * len(guesses.tokens_of(self.hypothesis))
        surprising = self._surprising_seeds / max(1, len(self.seeds))
        return min(queries, settings.MOST_FOR_GUESSES) * min(
            1, surprising / settings.SURPRISING_SHARE
        )

    def _guess_each_way(self, queries: float) -> bool:
        """One round of all kinds of guess. False if nothing was learnt."""
        hypothesis, known = self.hypothesis, len(self.examples)
        self._recombine(queries)
        self.guess(guesses.other_phrases(hypothesis), queries)
        self.guess(guesses.new_constructs(hypothesis), queries)
        self.guess(guesses.old_tokens(hypothesis, self.examples), settings.FOR_OLD_TOKENS * queries)
        new = guesses.new_tokens(hypothesis, self.examples, list(self._readings))
        self.guess(new, settings.FOR_NEW_TOKENS * queries)
        longest = settings.SHORT_SENTENCE + min(map(len, self.seeds), default=0)
        self.guess(guesses.accepted_so_far(hypothesis, longest), queries)
        self.settle()
        return len(self.examples) > known

    def _recombine(self, queries: float) -> bool:
        """The guesses that only rearrange what is known. False if nothing was learnt."""
        hypothesis, known = self.hypothesis, self.examples.total()
        self.guess(guesses.lists(hypothesis), settings.FOR_EDITS * queries)
        self.guess(guesses.edited_forms(hypothesis), settings.FOR_EDITS * queries)
        sentences = [*self.examples, *self.seeds[: settings.SEEDS_SEARCHED]]
        queries *= settings.FOR_SPLICES
        drawn = int(settings.SPLICES_DRAWN * queries)
        self.guess(guesses.splices(hypothesis, sentences, drawn), queries)
        return self.examples.total() > known

    def guess(self, candidates: Iterable[guesses.Guess], queries: float) -> None:
        """Ask about the plausible candidates that do not parse, and learn from the sentences.

        It stops once all this has taken so many queries.
        """
        hypothesis, teacher = self.hypothesis, self.hypothesis.teacher
        plausible = (
            left + string + right
            for (left, right), string in candidates
            if teacher.is_plausible(left, string, right)
        )
        unrejected = (sentence for sentence in plausible if teacher.answers.get(sentence, True))
        new = (sentence for sentence in unrejected if not hypothesis.parser.accepts(sentence))
        last = len(teacher.answers) + math.ceil(queries)
        while (left := last - len(teacher.answers)) > 0 and (
            batch := list(islice(new, min(left, settings.GUESSES_AT_ONCE)))
        ):
            found = list(compress(batch, teacher.ask(batch)))
            # A new token shows nothing where old ones, such as a name, would do as well.
            plainer = [tuple(t for s in one for t in self._readings.get(s, (s,))) for one in found]
            verdicts = zip(found, plainer, teacher.ask(plainer), strict=True)
            self.learn({other if ok else one for one, other, ok in verdicts}, required=False)
