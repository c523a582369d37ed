// The parts of a card that says how something ended.

import { button, make } from "./dom.js";
import { goTo } from "./model.js";
import { act } from "./store.js";

/**
 * @param {string} title
 * @param {"good" | "warn" | "bad"} tone
 * @param {string} verdict
 * @param {...Node} extras
 */
export function headline(title, tone, verdict, ...extras) {
  return make("div", "headline", make("h2", "", title), make("span", `chip ${tone}`, verdict), ...extras);
}

/**
 * Labelled values, leaving out those that are missing.
 * @param {Record<string, string | 0 | false | undefined>} values
 */
export function figures(values) {
  const entries = Object.entries(values).flatMap(([name, value]) =>
    value ? [make("div", "", make("dt", "", name), make("dd", "", value))] : [],
  );
  return entries.length > 0 && make("dl", "facts", ...entries);
}

/**
 * Stands in for something that was found for another board of the game.
 * @param {string} what
 * @param {import("./game.js").Place} place
 */
export function elsewhere(what, place) {
  const back = button("Go back to it", () => act((state) => goTo(state, place)));
  return make("div", "row elsewhere", make("p", "lead grow", `${what} is kept with the board that it was for.`), back);
}
