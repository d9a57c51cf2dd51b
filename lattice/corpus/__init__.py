"""Sentences: reading them, their tokens and their vocabulary."""
