// A concept's rules X → Y Z, each with the reason that it holds.

import { html } from "./dom.js";
import { folded, link, names, section } from "./pieces.js";
import { counted } from "./wording.js";

export function rulesSection({ binary, lexical }, { approximate }) {
  if (!binary.length && !lexical.length) {
    return section("Rules", null, html("p.note", "None is found by cutting its strings in two."));
  }
  const words = lexical.map((word, at) => [at > 0 && html("span.comma", " | "), word]);
  return section(
    "Rules",
    approximate ? "approximate; this concept is X" : "this concept is X",
    folded(
      "div.rules",
      binary.map((rule) => binaryRule(rule, approximate)),
      4,
    ),
    lexical.length > 0 &&
      html(
        "p.lexical",
        { title: "Each is one of its strings." },
        html("b", "X →"),
        html("span", words),
      ),
  );
}

function binaryRule({ left, right, contexts, proofs }, approximate) {
  const pairs = approximate
    ? "Each string of Y followed by one of Z, where that is a row,"
    : "Every string of Y followed by one of Z";
  const fits = contexts === 1 ? "the context of X" : `all ${counted(contexts, "context")} of X`;
  const lines = proofs.map(([before, y, gap, z, after]) =>
    html("li", before, html("mark.y", y), gap, html("mark.z", z), after),
  );
  return html(
    "details.rule",
    html(
      "summary",
      html("b", "X →"),
      html("span.part.y", names(left)),
      html("span.part.z", names(right)),
    ),
    html("p.note", `${pairs} fits ${fits}${lines.length ? ". For example:" : "."}`),
    html("ul.sentences", lines),
    html("div.links", link(left, "Y"), link(right, "Z")),
  );
}
