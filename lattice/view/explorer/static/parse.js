// Trying a sentence against the grammar.

import { html, svg } from "./dom.js";
import { drawEdge, drawNode } from "./figure.js";
import { section } from "./pieces.js";
import { load } from "./states.js";

export function parseForm(source, { example }) {
  const input = html("input", {
    "aria-label": "Sentence",
    value: example,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const answer = html("div.parse");
  const onsubmit = (event) => {
    event.preventDefault();
    load(answer, "Parsing…", async () => outcome(await source.parse(input.value)));
  };
  return section(
    "Try a sentence",
    null,
    html("form.actions", { onsubmit }, input, html("button", "Parse")),
    answer,
  );
}

function outcome({ verdict, trees, failure }) {
  if (!failure) return [html("p.verdict.yes", { role: "status" }, verdict), trees.map(tree)];
  const [before, token, after] = failure;
  return [
    html("p.verdict.no", { role: "status" }, verdict),
    html("p", before, html("mark.wrong", token), after),
  ];
}

function tree({ width, height, nodes, edges }) {
  // A wide tree shrinks only a little, and then scrolls.
  const size = {
    viewBox: `0 0 ${width} ${height}`,
    style: `max-width: ${width}px; min-width: ${0.75 * width}px`,
  };
  return html(
    "div.tree",
    { tabindex: 0 },
    svg("svg", size, edges.map(drawEdge), nodes.map(drawNode)),
  );
}
