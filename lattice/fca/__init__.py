"""Formal concept analysis: tables, their files, concepts, order and implications."""
