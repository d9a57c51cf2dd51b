// Which picture the diagram shows, and the tools above it.

import { Diagram } from "./diagram.js";
import { byId } from "./dom.js";
import * as route from "./route.js";
import { saveSvg } from "./save.js";
import { load } from "./states.js";
import { counted, number } from "./wording.js";

const ZOOM_STEP = 1.3;
const NEIGHBOURHOOD = 15;

export function diagramPane(source, about) {
  const diagram = new Diagram();
  let total = null;
  let shownSelection = null;
  let grammarPicture = null;

  const usualSize = ({ around }) =>
    around && about.sizes.includes(NEIGHBOURHOOD) ? NEIGHBOURHOOD : about.size;
  const sizeOf = (state) => (about.sizes.includes(+state.size) ? +state.size : usualSize(state));
  const holds = (picture, id) => picture.nodes.some((node) => node.id === id);

  function pictureFor(state) {
    const size = sizeOf(state);
    if (state.around === "grammar") return (grammarPicture ??= source.grammarPicture());
    return state.around && about.live ? source.around(state.around, size) : source.overview(size);
  }

  /** How the route must change for a concept to be drawn. */
  async function changeToHold(id) {
    if (about.live && about.size < about.held) return { around: id };
    for (const size of about.sizes.filter((size) => size >= about.size)) {
      if (holds(await source.overview(size), id)) return { around: null, size };
    }
    // It is below --min-support, or an offline page holds it only for the grammar's sake.
    return { around: about.live ? id : "grammar" };
  }

  async function update(state, isNewest) {
    // A stale link's concept is reported in the side pane; the picture can do without it.
    const idOf = (id) =>
      id &&
      source.concept(id).then(
        (concept) => concept.id,
        () => null,
      );
    const [picture, first, second] = await Promise.all([
      pictureFor(state),
      idOf(state.concept),
      idOf(state.with),
    ]);
    // A new selection brings a picture that holds it; an old one does not hinder the slider.
    const change =
      first && first !== shownSelection && !holds(picture, first) && (await changeToHold(first));
    const pair = first && second && (await source.pair(first, second));
    if (!isNewest()) return null;
    if (change) route.go(change, { replace: true });
    if (!isNewest()) return null;
    const tags = pair ? { Y: first, Z: second, meet: pair.meet.id, join: pair.join.id } : {};
    diagram.show(picture, { first, second, tags: { ...tags, "Y∘Z": pair?.products?.[0].id } });
    shownSelection = first;
    describe();
    return null;
  }

  function describe() {
    const shown = diagram.picture.nodes.length;
    const all = total && `${total.exact ? "" : "over "}${counted(total.concepts, "concept")}`;
    if (!all) byId("shown").value = `${counted(shown, "concept")} shown`;
    else
      byId("shown").value = shown === total.concepts ? `all ${all}` : `${number(shown)} of ${all}`;
  }

  function showTools(state) {
    const scope = state.around === "grammar" ? "grammar" : state.around ? "around" : "overview";
    for (const button of byId("scopes").children)
      button.ariaPressed = button.id === `scope-${scope}`;
    byId("scope-around").disabled = !state.concept && scope !== "around";
    byId("size").disabled = scope === "grammar" || about.sizes.length < 2;
    byId("size").value = about.sizes.indexOf(sizeOf(state));
  }

  const refresh = (state) =>
    load(byId("diagram-state"), "Laying out…", (isNewest) => update(state, isNewest));

  connectTools(diagram, about);
  route.watch(showTools);
  route.watch(refresh);
  addEventListener("grammarchange", () => {
    grammarPicture = null;
    if (route.current().around === "grammar") refresh(route.current());
  });
  // Counting can take seconds, so it waits for the first picture.
  pictureFor(route.current())
    .then(() => source.count())
    .then((count) => describe((total = count)), describe);
}

function connectTools({ viewport, frame }, about) {
  const zooms = {
    "+": () => viewport.zoom(ZOOM_STEP),
    "=": () => viewport.zoom(ZOOM_STEP),
    "-": () => viewport.zoom(1 / ZOOM_STEP),
    0: () => viewport.fit(),
  };
  byId("zoom-in").onclick = zooms["+"];
  byId("zoom-out").onclick = zooms["-"];
  byId("zoom-fit").onclick = zooms[0];
  addEventListener("keydown", (event) => {
    if (!event.target.closest("input, select") && !event.ctrlKey && !event.metaKey)
      zooms[event.key]?.();
  });
  byId("save").onclick = () => saveSvg(frame, `${about.stem}.svg`);

  byId("scope-overview").onclick = () => route.go({ around: null });
  byId("scope-around").onclick = () =>
    route.go({ around: route.current().concept ?? route.current().around });
  byId("scope-around").hidden = !about.live;
  byId("scope-grammar").onclick = () => route.go({ around: "grammar" });

  const slider = byId("size");
  slider.max = about.sizes.length - 1;
  slider.oninput = () =>
    (byId("shown").value = `up to ${counted(about.sizes[slider.value], "concept")}`);
  slider.onchange = () => route.go({ size: about.sizes[slider.value] });
}
