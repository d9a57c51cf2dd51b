// What is selected lives in the address, so it has a link and the back button works.
//
//   concept, with   the selected concept, and a second one
//   around          the concept whose neighbourhood is drawn, or "grammar"
//   size, tab       how many concepts are drawn; the open side pane

const listeners = [];

export const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function watch(listener) {
  listeners.push(listener);
  listener(current());
}

/** Change some of the route; null removes a part. With `replace`, the history gains no entry. */
export function go(changes, { replace = false } = {}) {
  const parts = Object.entries({ ...current(), ...changes }).filter(([, value]) => value != null);
  const hash = `${new URLSearchParams(parts)}`;
  if (hash === location.hash.slice(1)) return;
  history[replace ? "replaceState" : "pushState"](null, "", `#${hash}`);
  announce();
}

/** Select a concept; or, as `second`, set it beside the one already selected. */
export function select(id, { second = false, tab = null } = {}) {
  const { concept } = current();
  if (second && concept && concept !== id) go({ with: id, tab });
  else go({ concept: id, with: null, tab });
}

function announce() {
  for (const listener of listeners) listener(current());
}

addEventListener("hashchange", announce);
