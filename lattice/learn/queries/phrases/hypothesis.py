"""The learner's grammar, which is a table: forms are its rows, and slots its columns.

A form stands in a slot if the slot's contexts accept the form's strings. That is the rule X → Y Z
for X ⊇ YZ, tested on examples. Nothing else says which phrases go where, so recursion, lists and
levels of precedence are not looked for: they are crosses.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, repeat
from random import Random
from typing import TypeVar

from lattice.learn.queries.phrases.chart import Recogniser
from lattice.learn.queries.phrases.forms import Cell, Form, Slot, example_of, witness
from lattice.learn.queries.phrases.teacher import Teacher
from lattice.syntax.growing import GrowingTable
from lattice.syntax.spans import Context
from lattice.tokens import Sentence

T = TypeVar("T")
EMPTY_CONTEXT = Context((), ())


class Hypothesis:
    """Forms and slots. `root` is the slot of whole sentences.

    The `inherited` crosses come from an earlier result, and are never taken out.
    """

    def __init__(self, teacher: Teacher, seed: int = 0) -> None:
        self.teacher = teacher
        self.random = Random(seed)
        self.table = GrowingTable(teacher)
        self.root = Slot([EMPTY_CONTEXT], ())
        self.forms: list[Form] = []
        self.inherited: set[Cell] = set()

    @property
    def slots(self) -> list[Slot]:
        """The root, and the slots of all forms."""
        return [self.root, *(slot for form in self.forms for slot in form.slots)]

    @cached_property
    def parser(self) -> Recogniser:
        """A parser for the table as it is now."""
        return Recogniser(self.root, self.forms, self.teacher)

    @cached_property
    def slots_of(self) -> dict[Form, list[Slot]]:
        """Each form's row: the slots in which it stands."""
        rows: dict[Form, list[Slot]] = {form: [] for form in self.forms}
        for slot in self.slots:
            for form in slot.forms:
                rows[form].append(slot)
        return rows

    @cached_property
    def owners(self) -> dict[Slot, tuple[Form, int]]:
        """The form that each slot is in, and its place there."""
        places = ((f, place, s) for f in self.forms for place, s in enumerate(f.body))
        return {slot: (form, place) for form, place, slot in places if isinstance(slot, Slot)}

    def distinct_forms(self) -> list[Form]:
        """The form with the shortest example for each different row, fullest rows first."""
        forms = sorted(self.forms, key=lambda form: len(form.example))
        found = _distinct(forms, lambda form: tuple(self.slots_of[form]))
        return sorted(found, key=lambda form: -len(self.slots_of[form]))

    def distinct_slots(self) -> list[Slot]:
        """The slot with the shortest context for each different column, fullest columns first."""
        slots = sorted(self.slots, key=lambda slot: sum(map(len, slot.contexts[0])))
        found = _distinct(slots, lambda slot: frozenset(slot.forms))
        return sorted(found, key=lambda slot: -len(slot.forms))

    def changed(self) -> None:
        """Forget what was computed from the table."""
        for name in ("parser", "slots_of", "owners"):
            self.__dict__.pop(name, None)

    def form(self, body: Sequence[str | Slot], home: Context) -> Form:
        """The form with this body. If it is new, it stands nowhere yet."""
        body = tuple(body)
        form = next((form for form in self.forms if form.body == body), None)
        if form is None:
            form = Form(body, [example_of(body)], home)
            self.forms.append(form)
            self.changed()
        return form

    def cross(self, cells: Iterable[Cell], surely: bool = False) -> list[Cell]:
        """Cross the cells that hold, and return them. Unless `surely`, leave out misreadings."""
        new = [(s, f) for s, f in cells if f not in s.forms and f not in s.refused]
        crosses = [c for c in self._crossed(new, surely) if surely or not self._is_misread(*c)]
        for slot, form in crosses:
            slot.forms[form] = None
        if crosses:
            self.changed()
        return crosses

    def _is_misread(self, slot: Slot, form: Form) -> bool:
        """Whether the oracle accepts a form only as free text, or a keyword only as a name."""
        context, example = slot.contexts[0], form.example
        also, (owner, _) = self.teacher.lexicon.also, self.owners.get(slot, (form, 0))
        keywords = also.keys() & {*form.body, *owner.body}
        named = tuple(
            also[token] if token in keywords else token for token in witness((slot, form))
        )
        if keywords and self.teacher(named):
            return True
        places = range(len(context.left), len(context.left) + len(example))
        return self.teacher.is_swallowed(context.wrap(example), places)

    def _crossed(self, cells: list[Cell], surely: bool) -> list[Cell]:
        """Each context must accept the example. Unless `surely`, the first must accept all."""
        table, failed = self.table, set()
        tests = {
            (slot, form): chain(
                zip(repeat(form.example), slot.contexts),
                zip(() if surely else form.strings[1:], repeat(slot.contexts[0])),
            )
            for slot, form in cells
        }
        while pairs := {cell: pair for cell, own in tests.items() if (pair := next(own, None))}:
            asked = ((table.add_string(s), table.add_context(c)) for s, c in pairs.values())
            failed |= {cell for cell, ok in zip(pairs, table.ask(asked), strict=True) if not ok}
            tests = {cell: tests[cell] for cell in pairs if cell not in failed}
        return [cell for cell in cells if cell not in failed]

    def accepts(self, slot: Slot, string: Sentence) -> bool:
        """Whether every context of a slot accepts a string."""
        columns = list(map(self.table.add_context, slot.contexts))
        return bool(self.table.fitting(columns, [self.table.add_string(string)]))

    def remove(self, cells: Iterable[Cell]) -> None:
        """Take forms out of slots, for good."""
        for slot, form in set(cells) - self.inherited:
            del slot.forms[form]
            slot.refused.add(form)
        self.changed()

    def trim(self) -> None:
        """Forget the forms that no sentence uses, unless they are single tokens."""
        slots, used = [self.root], {form for form in self.forms if len(form.body) < 2}
        for slot in slots:
            slots += [inner for form in slot.forms if form not in used for inner in form.slots]
            used.update(slot.forms)
        self.forms = [form for form in self.forms if form in used]
        self.changed()

    def some(self, items: Sequence[T], most: int) -> Sequence[T]:
        """All the items, or a random sample if they are more than `most`."""
        return items if len(items) <= most else self.random.sample(items, most)


def _distinct(items: Iterable[T], key: Callable[[T], object]) -> list[T]:
    first: dict[object, T] = {}
    for item in items:
        first.setdefault(key(item), item)
    return list(first.values())
