// Answers looked up in the snapshot that Python wrote into the page. See live.js.

import { Refusal } from "./states.js";

const MATCHES = 8;
const NOT_HELD =
  "This file does not hold that concept. The live explorer has them all: lattice view INPUT";

export function offline(snapshot) {
  const { about, ids, pictures, table, pairs } = snapshot;
  const crosses = table.crosses.map((row) => new Set(row));

  /** An id like "r5" or "a5" stands for the concept of a row or a column. */
  const line = (id) => ({ r: table.rows, a: table.columns })[id[0]]?.[id.slice(1)];

  function place(id) {
    const position = line(id)?.concept ?? ids.indexOf(id);
    if (position < 0) throw new Refusal(NOT_HELD);
    return position;
  }

  function notice(id) {
    const { name, own } = line(id) ?? { own: true };
    return !own && `The concept of “${name}” is not in this file. This is the nearest that is.`;
  }

  const of = (part) => async (id) => snapshot[part][place(id)];
  const brief = (position) =>
    position < 0 ? { missing: NOT_HELD } : snapshot.concepts[position].brief;

  return {
    about: async () => about,
    count: async () => snapshot.count,
    overview: async (size) => pictures[size] ?? pictures[about.size],
    concept: async (id) => ({ ...snapshot.concepts[place(id)], notice: notice(id) }),
    rules: of("rules"),
    implications: of("implications"),
    arrangement: of("arrangements"),
    categories: async () => snapshot.categories,
    grammar: async () => snapshot.grammar,
    grammarPicture: async () => snapshot.grammarPicture ?? pictures[about.size],
    grammarFile: async (format) => snapshot.grammarFiles[format],
    search: async (text) => search(table, text),

    async pair(first, second) {
      const [y, z] = [place(first), place(second)];
      const products = pairs.product && [pairs.product[y][z], pairs.product[z][y]].map(brief);
      return { meet: brief(pairs.meet[y][z]), join: brief(pairs.join[y][z]), products };
    },

    async cells(rows, columns) {
      return {
        rows: rows.map((row) => table.rows[row].name),
        columns: columns.map((column) => table.columns[column].name),
        crosses: rows.map((row) =>
          [...columns.keys()].filter((at) => crosses[row].has(columns[at])),
        ),
      };
    },
  };
}

/** The names that share the most pairs of letters with the text (Dice's coefficient). */
function search(table, text) {
  const hits = [
    ...table.rows.map((row, at) => ({ ...row, side: "row", id: `r${at}` })),
    ...table.columns.map((column, at) => ({ ...column, side: "column", id: `a${at}` })),
  ];
  const spaced = text.trim().replace(/\s+/g, " ").normalize();
  const spellings = [
    text.replace(/^ +| +$/g, (blanks) => "␣".repeat(blanks.length)),
    spaced,
    spaced.replace(/(?<!\S)_+(?!\S)/, "□"),
  ];
  const exact = spellings.map((name) => hits.find((hit) => hit.name === name)).find(Boolean);
  const wanted = letterPairs(spellings.at(-1));
  for (const hit of hits) {
    const pairs = letterPairs(hit.name);
    hit.likeness =
      [...pairs].filter((pair) => wanted.has(pair)).length / (pairs.size + wanted.size);
  }
  const near = hits.filter((hit) => hit !== exact && hit.likeness > 0.15);
  return { exact, near: near.sort((a, b) => b.likeness - a.likeness).slice(0, MATCHES) };
}

function letterPairs(text) {
  const padded = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}
