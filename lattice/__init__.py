"""Formal concept analysis of language: substring tables, concept lattices, minimal grammars.

The public names are listed in `__init__.pyi`, and each is imported on first use.
"""

import lazy_loader

# Bound at once: importing the subpackage later would put a module in the function's place.
from lattice.learn import learn as learn

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
