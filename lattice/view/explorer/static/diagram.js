// The diagram: its nodes, what lights up, and moving among them by keyboard.

import { byId, put, svg } from "./dom.js";
import { drawEdge, drawNode } from "./figure.js";
import * as route from "./route.js";
import { Viewport } from "./viewport.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Diagram {
  picture = { nodes: [], edges: [], width: 1, height: 1 };
  #nodes = [];
  #edges = [];
  #selected = -1;

  constructor() {
    this.frame = byId("picture");
    this.viewport = new Viewport(this.frame, byId("scene"));
    this.frame.addEventListener("click", (event) => {
      if (event.target === this.frame) route.go({ concept: null, with: null });
    });
    new ResizeObserver(() => this.viewport.moved || this.#present()).observe(this.frame.parentNode);
  }

  /** Show a picture, with up to two concepts selected and some others tagged by name. */
  show(picture, { first, second, tags }) {
    const place = (id) => picture.nodes.findIndex((node) => node.id === id);
    const [selected, before] = [place(first), this.#selected];
    this.#selected = selected;
    if (picture !== this.picture) this.#draw(picture);
    else if (selected >= 0 && selected !== before) this.viewport.reveal(picture.nodes[selected]);
    this.#light([selected, place(second)].filter((at) => at >= 0));
    this.#tag(tags);
  }

  #present() {
    this.viewport.present(this.picture, this.picture.nodes[this.#selected]);
  }

  #draw(picture) {
    const hadFocus = this.frame.contains(document.activeElement);
    this.picture = picture;
    this.#edges = picture.edges.map(drawEdge);
    this.#nodes = picture.nodes.map((node, at) => this.#interactive(drawNode(node), node, at));
    put(byId("scene"), this.#edges, this.#nodes);
    this.#present();
    if (hadFocus) this.#nodes[Math.max(0, this.#selected)]?.focus({ preventScroll: true });
  }

  #interactive(element, node, at) {
    const choose = (event) => {
      const second = event.shiftKey || document.body.classList.contains("combining");
      route.select(node.id, {
        second,
        tab: route.current().tab === "grammar" && node.nonterminals ? "grammar" : null,
      });
    };
    element.dataset.id = node.id;
    element.setAttribute("role", "button");
    element.prepend(svg("title", node.title));
    element.addEventListener("click", choose);
    element.addEventListener("dblclick", () => byId("scope-around").click());
    element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") choose(event);
      else if (event.key in DIRECTIONS) this.#step(at, DIRECTIONS[event.key]);
      else return;
      event.preventDefault();
    });
    return element;
  }

  /** Move the focus to the nearest node in a direction, by preference along an edge. */
  #step(from, [across, down]) {
    const { nodes, edges } = this.picture;
    const joined = new Set(edges.flatMap(({ ends }) => (ends.includes(from) ? ends : [])));
    const cost = (node, at) => {
      const [dx, dy] = [node.x - nodes[from].x, node.y - nodes[from].y];
      const [ahead, aside] = [dx * across + dy * down, Math.abs(dx * down + dy * across)];
      return ahead < 1 ? Infinity : (ahead + 3 * aside) / (down && joined.has(at) ? 100 : 1);
    };
    const costs = nodes.map(cost);
    const to = costs.indexOf(Math.min(...costs));
    if (costs[to] === Infinity) return;
    this.#makeTabStop(to);
    this.#nodes[to].focus({ preventScroll: true });
    this.viewport.reveal(nodes[to]);
  }

  #makeTabStop(stop) {
    this.#nodes.forEach((element, at) => element.setAttribute("tabindex", at === stop ? 0 : -1));
  }

  #light(selected) {
    const above = this.#reached(selected, 1, 0);
    const below = this.#reached(selected, 0, 1);
    this.frame.classList.toggle("has-selection", selected.length > 0);
    byId("legend").hidden = above.size + below.size <= 2 * selected.length;
    this.#nodes.forEach((element, at) => {
      const isSelected = selected.includes(at);
      element.setAttribute("aria-pressed", isSelected);
      element.classList.toggle("selected", isSelected);
      element.classList.toggle("above", !isSelected && above.has(at));
      element.classList.toggle("below", !isSelected && below.has(at));
    });
    this.picture.edges.forEach(({ ends: [upper, lower] }, at) => {
      this.#edges[at].classList.toggle("above", above.has(lower));
      this.#edges[at].classList.toggle("below", below.has(upper));
    });
    // Edges share stretches of their way, so the lit ones must lie on top.
    this.#nodes[0]?.before(...this.frame.querySelectorAll(".edge.above, .edge.below"));
    this.#makeTabStop(selected.at(-1) ?? 0);
  }

  /** The nodes reached from some, by following edges from one of their ends to the other. */
  #reached(starts, from, to) {
    const reached = new Set(starts);
    for (const node of reached) {
      for (const { ends } of this.picture.edges) if (ends[from] === node) reached.add(ends[to]);
    }
    return reached;
  }

  #tag(tags) {
    this.picture.nodes.forEach((node, at) => {
      const element = this.#nodes[at];
      const names = Object.keys(tags).filter((name) => tags[name] === node.id);
      element.querySelector(".tag")?.remove();
      element.classList.toggle("tagged", names.length > 0);
      if (names.length)
        element.append(svg("text.tag", { y: -node.height / 2 - 10 }, names.join(" = ")));
    });
  }
}
