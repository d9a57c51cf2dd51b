"""What to tell the reader about how far to trust a grammar."""

from collections.abc import Mapping

from lattice.learn.mdl.rules import Rules
from lattice.wording import counted

HANDFUL = 20


def basis(counts: Mapping[str, int], rules: Rules, listed: int, cut_short: bool) -> str:
    """Say what the rules rest on. `listed` sentences were added whole, after the search."""
    total = sum(counts.values())
    distinct = f" ({len(counts):,} distinct)" if len(counts) < total else ""
    said = [f"Learned from {counted(total, 'sentence')}{distinct} by description length."]
    if total < HANDFUL:
        said.append("That is very little to go on: whatever it derives beyond them is a guess.")
    # As in Good-Turing estimation, what was seen once tells how much has not been seen yet.
    if once := sum(uses < 1.5 for uses in rules.values()):
        verb = "is" if once == 1 else "are"
        said.append(
            f"{once:,} of its {counted(len(rules), 'rule')} {verb} used only once, "
            "so more sentences would probably change it."
        )
    if cut_short:
        said.append("The search was cut short: a longer --time-limit may find a better grammar.")
    if listed:
        said.append(f"It only lists {counted(listed, 'sentence')} that the search did not reach.")
    return " ".join(said)
