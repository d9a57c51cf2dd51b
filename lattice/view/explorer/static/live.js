// Answers from the server. offline.js gives the same ones from a snapshot.

import { Refusal } from "./states.js";

const REMEMBERED = 200;
const answers = new Map();

async function request(question, parameters = {}, method = "GET") {
  const given = Object.entries(parameters).filter(([, value]) => value != null);
  const response = await fetch(`api/${question}?${new URLSearchParams(given)}`, { method }).catch(
    () => {
      throw new Refusal("The server does not answer. Is lattice view still running?", {
        lasting: false,
      });
    },
  );
  if (!response.ok) {
    throw new Refusal(`The server failed (${response.status}). Its terminal says why.`, {
      lasting: false,
    });
  }
  const answer = await response.json();
  if (answer?.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/** Several panes ask the same question at once, and the back button asks it again. */
function remembered(question, parameters) {
  const key = JSON.stringify([question, parameters]);
  if (!answers.has(key)) {
    if (answers.size === REMEMBERED) answers.delete(answers.keys().next().value);
    answers.set(key, request(question, parameters));
    answers.get(key).catch(() => answers.delete(key));
  }
  return answers.get(key);
}

export const live = {
  about: () => request("about"),
  count: () => remembered("count"),
  overview: (size) => remembered("overview", { size }),
  around: (id, size) => remembered("around", { id, size }),
  concept: (id) => remembered("concept", { id }),
  rules: (id) => remembered("rules", { id }),
  implications: (id) => remembered("implications", { id }),
  pair: (first, second) => remembered("pair", { first, second }),
  arrangement: (id) => request("arrangement", { id }),
  cells: (rows, columns) => request("cells", { rows, columns }),
  search: (text) => remembered("search", { text }),
  categories: () => remembered("categories"),
  grammar: () => request("grammar"),
  grammarPicture: () => request("grammar-picture"),
  grammarFile: (format) => request("grammar-file", { format }),
  parse: (sentence) => request("parse", { sentence }),
  learn: (learner) => request("learn", { learner }, "POST"),
  stop: () => request("stop", {}, "POST"),
};
