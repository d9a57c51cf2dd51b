// Starts the panes. They share only the route, so selecting in one selects in all.

import { categoriesPane } from "./categories.js";
import { conceptPane } from "./concept.js";
import { diagramPane } from "./diagram-pane.js";
import { divider } from "./divider.js";
import { byId, put } from "./dom.js";
import { grammarPane } from "./grammar.js";
import { live } from "./live.js";
import { offline } from "./offline.js";
import * as route from "./route.js";
import { searchBox } from "./search.js";
import { load } from "./states.js";
import { tablePane } from "./table.js";
import { tabs } from "./tabs.js";
import { counted, rectangle } from "./wording.js";

const snapshot = JSON.parse(byId("snapshot").textContent);
const source = snapshot ? offline(snapshot) : live;

function facts(about) {
  const held = about.whole
    ? "offline, the whole lattice"
    : `offline, ${counted(about.held, "concept")} of the lattice`;
  const parts = [
    about.sentences && counted(about.sentences, "sentence"),
    rectangle(about, about.nouns),
    !about.live && held,
  ];
  return parts.filter(Boolean).join(" · ");
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

async function start() {
  const about = await source.about();
  put(byId("facts"), facts(about));
  diagramPane(source, about);
  tablePane(source, about);
  conceptPane(source, about);
  searchBox(source, about);
  if (about.text) grammarPane(source, about);
  tabs({
    concept: null,
    ...(about.text && { grammar: null }),
    ...(about.categories && { categories: () => categoriesPane(source) }),
  });
}

byId("theme").onclick = switchTheme;
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.target.closest("input"))
    route.go({ concept: null, with: null });
});
divider();
load(byId("diagram-state"), "Choosing concepts…", start);
