"""Running text, whose sentences do not keep to a line each."""

import re

from lattice.lines import Lines

ATTACHED_PUNCTUATION = re.compile(r"[^\W\d_]{2}[.,;!?]+[\"”’']?(\s|$)|\w[。！？]")


def sentences_of_prose(text: str) -> Lines:
    """Each sentence, on one line, with the number of the line on which it starts."""
    from sentencex import segment

    line, start = 1, 0
    for sentence in filter(None, map(str.strip, segment("en", text))):
        found = max(start, text.find(sentence, start))
        line, start = line + text.count("\n", start, found), found
        yield line, " ".join(sentence.split())
        line, start = line + sentence.count("\n"), start + len(sentence)


def looks_like_prose(text: str) -> bool:
    """Whether a third of the lines have punctuation attached to a word.

    >>> looks_like_prose("A dog ran. It\\nfell."), looks_like_prose("a dog ran .")
    (True, False)
    """
    lines = list(filter(str.strip, text.split("\n")))
    return 3 * sum(bool(ATTACHED_PUNCTUATION.search(line)) for line in lines) >= max(len(lines), 1)
