// Drawing the nodes and edges that Python has laid out.

import { svg } from "./dom.js";
import { number } from "./wording.js";

const LINE = 15;
const INSET = 9;
const RADIUS = 7;

export function drawEdge({ curve: [start, ...rest], faint }) {
  return svg(faint ? "path.edge.faint" : "path.edge", { d: `M${start}C${rest.join(" ")}` });
}

export function drawNode(node) {
  const parts = { box, dot, phrase: bare, word: bare }[node.shape](node);
  const transform = `translate(${node.x} ${node.y})`;
  return svg(
    `g.node.${node.shape}${node.faint ? ".faint" : ""}`,
    { transform },
    parts,
    badge(node),
  );
}

/** Strings over contexts. */
function box({ width, height, upper, lower }) {
  const [x, y] = [-width / 2, -height / 2];
  const split =
    y + (height * (upper.lines.length + 0.7)) / (upper.lines.length + lower.lines.length + 1.4);
  const r = RADIUS;
  const foot = `M${x} ${split}H${-x}V${-y - r}q0 ${r} ${-r} ${r}H${x + r}q${-r} 0 ${-r} ${-r}z`;
  const half = (label, kind, top, bottom) => {
    const first = (top + bottom - LINE * (label.lines.length - 1)) / 2;
    const last = first + LINE * (label.lines.length - 1);
    return [
      label.lines.map((line, at) =>
        svg(`text.${kind}`, { x: x + INSET, y: first + LINE * at }, line),
      ),
      label.more > 0 && svg("text.more", { x: -x - INSET + 2, y: last }, `+${number(label.more)}`),
    ];
  };
  return [
    svg("rect.halo", { x: x - 4, y: y - 4, width: width + 8, height: height + 8, rx: r + 4 }),
    svg("rect.body", { x, y, width, height, rx: r }),
    svg("path.foot", { d: foot }),
    svg("rect.outline", { x, y, width, height, rx: r }),
    half(upper, "row", y, split),
    half(lower, "column", split, -y),
  ];
}

/** Attributes over a dot over objects, each name where it first appears. */
function dot({ upper, lower }) {
  const r = RADIUS;
  const stack = ({ lines, more }, kind, first) =>
    lines.map((line, at) => {
      const rest = more > 0 && at === lines.length - 1 && svg("tspan.more", `  +${number(more)}`);
      return svg(`text.${kind}`, { y: first + LINE * at }, line, rest);
    });
  return [
    svg("circle.halo", { r: r + 6 }),
    svg("circle.body", { r }),
    upper.lines.length > 0 &&
      svg("path.half.column", { d: `M${-r} 0a${r} ${r} 0 0 1 ${2 * r} 0z` }),
    lower.lines.length > 0 &&
      !lower.is_count &&
      svg("path.half.row", { d: `M${-r} 0a${r} ${r} 0 0 0 ${2 * r} 0z` }),
    svg("circle.outline", { r }),
    stack(upper, "column", -3 - LINE * upper.lines.length),
    stack(lower, lower.is_count ? "aside" : "row", 3 + LINE),
  ];
}

function bare({ shape, upper }) {
  return svg(shape === "phrase" ? "text.column" : "text.row", upper.lines[0]);
}

/** The nonterminals that stand for this concept. */
function badge({ nonterminals, width, height }) {
  if (!nonterminals?.length) return null;
  const [first, second] = nonterminals;
  const text = second ? `${first}, ${second}${nonterminals.length > 2 ? ", …" : ""}` : first;
  const length = 14 + 7.4 * text.length;
  return svg(
    "g.badge",
    { transform: `translate(${-width / 2 + 6} ${-height / 2 - 6})` },
    svg("rect", { y: -9, width: length, height: 17, rx: 8.5 }),
    svg("text", { x: length / 2 }, text),
  );
}
