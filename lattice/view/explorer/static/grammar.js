// The grammar pane: learn one in the background, read it, try it, and take it away.

import { byId, download, html, put } from "./dom.js";
import { folded, section } from "./pieces.js";
import { parseForm } from "./parse.js";
import * as route from "./route.js";
import { empty, failed, load } from "./states.js";
import { capital, counted, number } from "./wording.js";

const POLL_MS = 300;
const SYMBOL = /("(?:[^"\\]|\\.)*"|[^\s()*+?]+)/;

export function grammarPane(source, about) {
  const [controls, result] = [html("header"), html("div")];
  let version = 0;
  let askedHere = false;

  async function follow(asking) {
    const state = await asking.catch((error) =>
      put(
        controls,
        failed(error, () => follow(source.grammar())),
      ),
    );
    if (!state) return;
    if (state.progress) showProgress(state.progress);
    else put(controls, about.live ? learnForm(state) : !state.grammar && needsServer());
    if (state.version !== version) showGrammar(state);
    if (state.progress) setTimeout(() => follow(source.grammar()), POLL_MS);
  }

  function learnForm({ grammar, learner, error }) {
    const options = about.learners.map((name) =>
      html("option", { selected: name === learner }, name),
    );
    const choice = html("select", { "aria-label": "Learner" }, options);
    const onclick = () => {
      askedHere = true;
      follow(source.learn(choice.value));
    };
    return [
      !grammar && html("h2", "Learn a grammar"),
      !grammar &&
        html(
          "p",
          "It runs in the background while you explore. Its nonterminals then appear in the diagram.",
        ),
      html(
        "div.actions",
        choice,
        html(grammar ? "button" : "button.primary", { onclick }, grammar ? "Learn again" : "Learn"),
      ),
      error && failed({ message: error }),
    ];
  }

  function showProgress({ stage, done, total, seconds }) {
    if (!controls.querySelector("progress")) {
      const stop = html("button", { onclick: () => source.stop().catch(() => null) }, "Stop");
      put(
        controls,
        html("h2", "Learning…"),
        html("p", { role: "status" }),
        html("div.actions", html("progress"), stop),
      );
    }
    const amount = done ? `: ${number(done)}${total ? ` of ${number(total)}` : ""}` : "";
    controls.querySelector("p").textContent = `${capital(stage)}${amount} · ${seconds} s`;
    const bar = controls.querySelector("progress");
    if (total && done) bar.value = done / total;
    else bar.removeAttribute("value");
  }

  function showGrammar({ grammar, version: newVersion }) {
    version = newVersion;
    put(
      result,
      summary(grammar),
      about.live && parseForm(source, grammar),
      rules(grammar),
      downloads(source, about, grammar),
    );
    byId("scope-grammar").hidden = false;
    dispatchEvent(new Event("grammarchange"));
    if (askedHere && route.current().tab === "grammar")
      route.go({ around: "grammar", concept: null, with: null });
    markSelected(route.current());
  }

  function markSelected({ concept }) {
    for (const line of result.querySelectorAll(".production"))
      line.classList.toggle("selected", Boolean(concept) && line.dataset.id === concept);
  }

  put(byId("grammar"), controls, result);
  route.watch(markSelected);
  follow(source.grammar());
}

function needsServer() {
  return [
    html("h2", "No grammar in this file"),
    empty(
      "Learning and parsing need Python. Run ",
      html("code", "lattice view INPUT"),
      " without -o, or write this file with ",
      html("code", "--grammar FILE"),
      ".",
    ),
  ];
}

function summary({ nonterminals, rules, size, basis }) {
  const counts = `${counted(nonterminals, "nonterminal")}, ${counted(rules, "rule")}, size ${number(size)}`;
  return html("section", html("h2", counts), basis && html("p.note", basis));
}

function rules({ productions, ids }) {
  const conceptOf = new Map(ids);
  const names = new Set([...conceptOf.keys(), ...productions.map(({ name }) => name)]);
  const nonterminal = (name) => {
    const id = conceptOf.get(name);
    const onclick = () => route.go({ concept: id, with: null, around: "grammar" });
    const attributes = id
      ? { onclick, title: "Show its concept" }
      : { disabled: true, title: "Its strings are not rows of the table" };
    return html("button.nonterminal", attributes, name);
  };
  const piece = (text) =>
    names.has(text) ? nonterminal(text) : text === "|" ? html("b", text) : text;
  const production = ({ name, sides, examples }) =>
    html(
      "div.production",
      { "data-id": conceptOf.get(name) },
      html("p", nonterminal(name), html("b", " → "), sides.split(SYMBOL).map(piece)),
      examples.length > 0 && html("p.note", examples.join(" · ")),
    );
  return section("Rules", null, folded("div", productions.map(production), 30));
}

function downloads(source, about, { formats }) {
  const problem = html("div");
  const button = (format) => {
    const save = async () => download(`${about.stem}${format}`, await source.grammarFile(format));
    return html("button", { onclick: () => load(problem, "Writing…", save) }, format);
  };
  return section("Download", null, html("div.actions", formats.map(button)), problem);
}
