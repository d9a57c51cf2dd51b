"""Random derivations from the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lattice.learn.queries import settings
from lattice.learn.queries.phrases.forms import Cell, Form, Slot
from lattice.learn.queries.phrases.hypothesis import Hypothesis
from lattice.syntax.spans import Context
from lattice.tokens import Sentence

Path = tuple[int, ...]


@dataclass(frozen=True)
class Tree:
    """A form in a slot. A slot of the form that has no child holds its example."""

    slot: Slot
    form: Form
    children: dict[int, "Tree"]

    def tokens(self, first: int = 0, last: int | None = None) -> Sentence:
        """What the form's body derives, or a part of it."""
        found: list[str] = []
        for place, symbol in enumerate(self.form.body[first:last], first):
            if place in self.children:
                found += self.children[place].tokens()
            elif isinstance(symbol, Slot):
                found += symbol.example
            else:
                found.append(symbol)
        return tuple(found)

    def sentence(self) -> Sentence:
        """What it derives, in the first context of its slot."""
        return self.slot.contexts[0].wrap(self.tokens())

    def nodes(self, context: Context, path: Path = ()) -> Iterator[tuple[Path, Context, "Tree"]]:
        """Each subtree with its path and its context, parents first."""
        yield path, context, self
        for place, child in self.children.items():
            left, right = self.tokens(0, place), self.tokens(place + 1)
            inner = Context(context.left + left, right + context.right)
            yield from child.nodes(inner, (*path, place))

    def replacing(self, path: Path, new: "Tree | None") -> "Tree":
        """The tree with another subtree at a path, or with none."""
        child = self.children[path[0]].replacing(path[1:], new) if path[1:] else new
        children = {**self.children, path[0]: child}
        return replace(self, children={place: c for place, c in children.items() if c})

    def is_derivation(self) -> bool:
        """Whether all its crosses are still in the table."""
        return self.form in self.slot.forms and all(map(Tree.is_derivation, self.children.values()))


def derivations(hypothesis: Hypothesis, cells: Sequence[Cell], depth: int) -> list[Tree]:
    """A random derivation through each cell, reaching `depth` forms above and below it."""
    random, room = hypothesis.random, 0
    empty = next((form for form in hypothesis.forms if not form.body), None)
    columns: dict[Slot, list[Form]] = {}

    def below(slot: Slot, form: Form, levels: int, children: dict[int, Tree]) -> Tree:
        nonlocal room
        room -= 1
        for place, inner in enumerate(form.body if levels > 0 < room else ()):
            if isinstance(inner, Slot) and inner.forms and place not in children:
                column = columns.get(inner) or columns.setdefault(inner, list(inner.forms))
                # Most forms are single tokens, and most faults lie in the others.
                drawn = max(random.choices(column, k=1 + (levels > 1)), key=lambda f: bool(f.slots))
                chosen = empty if is_bare and empty in inner.forms else drawn
                children[place] = below(inner, chosen or column[0], levels - 1, {})
        return Tree(slot, form, children)

    trees = []
    largest = settings.LARGEST_TREE if depth < settings.DEEP else settings.LARGEST_DEEP_TREE
    for slot, form in cells:
        room, is_bare = largest, random.random() < settings.BARE_TREES
        tree = below(slot, form, depth, {})
        for _ in range(depth):
            parent, place = hypothesis.owners.get(tree.slot, (None, 0))
            if parent is not None and (above := hypothesis.slots_of[parent]):
                tree = below(random.choice(above), parent, 1, {place: tree})
        trees.append(tree)
    return trees
