"""The explorer: a page for walking through a lattice, served live or written as one file."""
