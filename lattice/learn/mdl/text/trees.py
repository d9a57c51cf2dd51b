"""A text's trees as the model sees them: each node is a chunk, then the rest of the sentence."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lattice.learn.mdl import settings
from lattice.learn.mdl.latent import Trees
from lattice.learn.mdl.text.phrases import Chunk

# In place of a word or a class: the edge of the sentence.
EDGE = -1


class Label(NamedTuple):
    """What is seen of a node: the classes of its chunk, and the flags of its `Chunk`."""

    classes: tuple[int, ...]
    is_phrase: bool
    comes_last: bool


class Kind(NamedTuple):
    """What a slot holds: a word of a class, or else the rest of a sentence after such a word."""

    of_class: int
    is_word: bool


class Slot(NamedTuple):
    """A child's place in the nodes of one label. The root has no label."""

    label: Label | None
    position: int
    kind: Kind


START = Slot(None, 0, Kind(EDGE, False))


def trees_of(sentences: list[list[Chunk]], classes: list[int]) -> Trees:
    """The trees of some sentences. A word's label is its number, and the end's is `EDGE`."""

    def label_of(chunk: Chunk) -> Label:
        tags = tuple([classes[word] for word in chunk.words])
        return Label(tags, chunk.opens_phrase, chunk.comes_last)

    def split_if_rare(chunks: list[Chunk]) -> Iterator[Chunk]:
        """A rare modifier is taken word by word. So is the last, which opens a phrase instead."""
        for position, chunk in enumerate(chunks, 1):
            is_last = position == len(chunks)
            if len(chunk.words) == 1 or (
                not is_last and uses[label_of(chunk)] >= settings.CHUNK_USES
            ):
                yield chunk
            else:
                yield Chunk(chunk.words[:1], is_last)
                yield from (Chunk([word]) for word in chunk.words[1:])

    uses = Counter(label_of(chunk) for chunks in sentences for chunk in chunks[:-1])
    trees = Trees()
    for chunks in sentences:
        node, slot = trees.add(None, slot=START), START
        for chunk in split_if_rare(chunks):
            node = trees.add(label := label_of(chunk), node, slot)
            for position, word in enumerate(chunk.words):
                trees.add(word, node, Slot(label, position, Kind(classes[word], True)))
            slot = Slot(label, len(chunk.words), Kind(label.classes[-1], False))
        trees.add(EDGE, node, slot)
    return trees
