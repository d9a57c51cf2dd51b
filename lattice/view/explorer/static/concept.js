// The concept pane: one concept in full, or what two of them give.

import { byId, html } from "./dom.js";
import { implicationsSection } from "./implications.js";
import { chip, folded, link, more, names, section } from "./pieces.js";
import * as route from "./route.js";
import { rulesSection } from "./rules.js";
import { load } from "./states.js";
import { welcome } from "./welcome.js";
import { capital, counted, number, rectangle } from "./wording.js";

export function conceptPane(source, about) {
  const pane = byId("concept");
  let shown = null;

  async function content({ concept: first, with: second }) {
    if (!first) return welcome(about);
    const concept = await source.concept(first);
    if (!second) return details(source, about, concept);
    const other = await source.concept(second);
    return combination(concept, other, await source.pair(concept.id, other.id), about);
  }

  route.watch(async (state) => {
    const key = `${state.concept} ${state.with}`;
    if (key === shown) return;
    shown = key;
    document.body.classList.remove("combining");
    const hadFocus = pane.contains(document.activeElement);
    await load(pane, "Finding the concept…", () => content(state));
    pane.scrollTop = 0;
    if (hadFocus) pane.querySelector("h2")?.focus();
  });
}

function details(source, about, concept) {
  const { brief, above, below } = concept;
  const later = (doing, make) => {
    const element = html("div");
    load(element, doing, make);
    return element;
  };
  return [
    html(
      "header",
      concept.notice && html("p.notice", concept.notice),
      html("h2", { tabindex: -1 }, names(brief)),
      html("p", rectangle(brief, about.nouns), concept.end && ` · the ${concept.end} concept`),
      html("div.actions", combineButton(), copyButton()),
    ),
    members("row", concept.rows, brief.rows, about),
    members("column", concept.columns, brief.columns, about, concept.picks),
    concept.sentences && sentences(concept.sentences),
    about.text &&
      later("Finding rules…", async () => rulesSection(await source.rules(concept.id), about)),
    later("Finding implications…", async () =>
      implicationsSection(await source.implications(concept.id), about),
    ),
    neighbours("Just above", about.text ? "gains strings" : "loses attributes", above),
    neighbours("Just below", `gains ${about.nouns.column}s`, below),
  ];
}

function combineButton() {
  const onclick = () => {
    const combining = document.body.classList.toggle("combining");
    button.textContent = combining ? "Now click a second concept" : "Combine with…";
    button.ariaPressed = combining;
  };
  const button = html(
    "button",
    { onclick, title: "Or Shift-click a second concept" },
    "Combine with…",
  );
  return button;
}

function copyButton() {
  const say = (text) => () => (button.textContent = text);
  const onclick = () =>
    navigator.clipboard.writeText(location.href).then(say("Copied"), say("Copy the address bar"));
  const button = html("button", { onclick }, "Copy link");
  return button;
}

/** The extent or the intent. The first `picks` names are those that alone pick the concept out. */
function members(side, listed, count, { nouns }, picks = 0) {
  const chips = listed.map((name, at) => chip(at < picks ? `${side}.pick` : side, name));
  const outlined = picks === 1 ? "The outlined one is" : `The ${picks} outlined are`;
  return section(
    `${capital(nouns[side])}s`,
    number(count),
    count
      ? folded("div.chips", chips, Math.max(12, picks), more(count - listed.length))
      : html("p.note", "None."),
    picks > 0 &&
      picks < count &&
      html("p.note", `${outlined} enough to pick out these ${nouns.row}s.`),
  );
}

function sentences(found) {
  const lines = found.map(([left, match, right]) => html("li", left, html("mark", match), right));
  return found.length > 0 && section("In the text", null, folded("ul.sentences", lines, 4));
}

function neighbours(title, gain, { nearest, complete }) {
  const count = complete ? counted(nearest.length, "concept") : `the nearest ${nearest.length}`;
  const links = nearest.map((brief) => link(brief, brief.sign));
  return (
    nearest.length > 0 && section(title, `${count}; each ${gain}`, folded("div.links", links, 4))
  );
}

function combination(first, second, { meet, join, products }, { nouns, approximate }) {
  const explained = (title, explanation, ...links) =>
    section(title, null, html("p.note", explanation), html("div.links", links));
  const over = approximate ? " Approximate: only strings that are rows of the table count." : "";
  return [
    html(
      "header",
      html("h2", { tabindex: -1 }, "Two concepts"),
      html("div.links", link(first.brief, "Y"), link(second.brief, "Z")),
    ),
    explained("Meet", `The ${nouns.row}s that are in both.`, link(meet, "Y∧Z")),
    explained("Join", `Whatever has all the ${nouns.column}s that they share.`, link(join, "Y∨Z")),
    products &&
      explained(
        "Product",
        `The least concept that holds every string of one followed by every string of the other.${over}`,
        link(products[0], "Y∘Z"),
        link(products[1], "Z∘Y"),
      ),
  ];
}
