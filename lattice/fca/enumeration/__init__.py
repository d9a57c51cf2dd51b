"""Finding the concepts of a table. docs/speed.md explains how the modules fit together."""
