"""Conceptual scaling: from columns of values to attributes (Ganter and Wille 1999, §1.3)."""
