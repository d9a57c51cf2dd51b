"""Where tables meet language: substring tables, oracles, products, rules, smallest grammars."""
