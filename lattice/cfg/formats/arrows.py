"""A grammar for people to read: `S → a S b | a b`."""

from lattice.cfg.grammar import Grammar, Terminal


def as_arrows(grammar: Grammar) -> str:
    """One line for each nonterminal."""
    return "\n".join(
        f"{name} → "
        + " | ".join(
            " ".join(s.text if isinstance(s, Terminal) else s.name for s in rule.rhs) or "λ"
            for rule in rules
        )
        for name, rules in grammar.rules_of.items()
    )
