"""A figure as a LaTeX document of one TikZ picture, which can be pasted into a paper as it is."""

from lattice.view import figure as style
from lattice.view.figure import Figure, Label, Node, visible
from lattice.view.geometry import Curve
from lattice.view.layout import lay_out

_SPECIALS = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "-": "-{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "…": r"\ldots{}",
    "␣": r"\textvisiblespace{}",
    "□": r"$\square$",
    "λ": r"$\lambda$",
    "∅": r"$\emptyset$",
    "⋊": r"$\rtimes$",
    "⋉": r"$\ltimes$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
}

_OPENING = rf"""\documentclass[tikz, border=12pt]{{standalone}}
\usepackage[T1]{{fontenc}}
\usepackage{{amssymb, helvet}}
\usetikzlibrary{{shapes.multipart}}
\begin{{document}}
\definecolor{{context}}{{HTML}}{{{style.CONTEXT_INK[1:].upper()}}}
\begin{{tikzpicture}}[
  x=1bp, y=-1bp, font=\sffamily\fontsize{{11}}{{14}}\selectfont,
  box/.style={{draw=gray, fill=white, rounded corners=5bp, align=left, inner sep=5bp}},
  halves/.style={{box, rectangle split, rectangle split parts=2, rectangle split part align=left}},
  dot/.style={{circle, draw, fill=white, inner sep=0, minimum size={style.DOT_SIZE - 3}bp}},
  every label/.style={{align=center, inner sep=1bp, fill=white, fill opacity=.8, text opacity=1}},
  marked/.style={{draw=orange, very thick}},
]"""


def tikz_source(figure: Figure) -> str:
    """The document's text."""
    layout = lay_out(figure)
    lines = [_OPENING]
    for edge, curve in zip(figure.edges, layout.curves, strict=True):
        lines.append(rf"\draw[gray{'!35' * figure.is_faint(edge)}] {_path(curve)};")
    for number, (node, (x, y, _, _)) in enumerate(zip(figure.nodes, layout.boxes, strict=True)):
        options, text = _node(node)
        marked = ", marked" * node.marked
        lines.append(rf"\node[{options}{marked}] (n{number}) at ({x:g},{y:g}) {{{text}}};")
    if figure.caption:
        caption = r"\\".join(map(_text, figure.caption))
        corner = f"(0,{layout.height + style.LINE_HEIGHT:g})"
        lines.append(rf"\node[below right, align=left, gray] at {corner} {{{caption}}};")
    return "\n".join([*lines, r"\end{tikzpicture}", r"\end{document}", ""])


def _node(node: Node) -> tuple[str, str]:
    """Its options and its text."""
    upper, lower = _lines(node.upper), _lines(node.lower)
    if node.shape == "dot":
        labels = [f"label={{[context]above:{{{upper}}}}}"] * bool(upper)
        labels += [f"label={{below:{{{lower}}}}}"] * bool(lower)
        return ", ".join(["dot", *labels]), ""
    if node.shape == "box" and lower:
        return "halves", rf"{upper} \nodepart[text=context, align=left]{{two}} {lower}"
    return {"box": "box", "phrase": "context", "word": "black"}[node.shape], upper


def _lines(label: Label) -> str:
    more = rf" \textcolor{{gray}}{{\footnotesize +{label.more:,}}}" * bool(label.more)
    return r"\\".join(map(_text, label.lines)) + more


def _path(curve: Curve) -> str:
    start, *rest = (f"({x:g},{y:g})" for x, y in curve)
    pieces = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return start + "".join(f" .. controls {one} and {two} .. {end}" for one, two, end in pieces)


def _text(name: str) -> str:
    return "".join(_SPECIALS.get(character, character) for character in visible(name))
