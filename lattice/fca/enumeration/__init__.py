"""Finding the concepts of a table. docs/speed.md explains how the modules fit together."""

from lattice.fca.enumeration.stream import count_concepts, iter_concepts

__all__ = ["count_concepts", "iter_concepts"]
