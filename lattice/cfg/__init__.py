"""Context-free grammars as values: parse, generate, compare, read and write."""
