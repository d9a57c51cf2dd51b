// The implications whose premise picks out a concept.

import { html } from "./dom.js";
import { chip, folded, more, section } from "./pieces.js";
import { counted } from "./wording.js";

export function implicationsSection(implications, { nouns, text }) {
  if (!implications.length) return null;
  const line = ({ premise, conclusion, more: left }) =>
    html(
      "li.chips",
      premise.length
        ? premise.map((name) => chip("column.pick", name))
        : html("span.note", "always"),
      html("b", "⇒"),
      conclusion.map((name) => chip("column", name)),
      more(left),
    );
  const reading = text
    ? "Whatever fits the contexts before ⇒ fits those after it."
    : "Whatever has the attributes before ⇒ has those after it.";
  return section(
    "Implications",
    `borne out by ${counted(implications[0].support, nouns.row)}`,
    html("p.note", reading),
    folded("ul.implications", implications.map(line), 2),
  );
}
