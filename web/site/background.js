// Builds the usual tables of a goal while searches make do with small ones.

import { Engine } from "./engine.js";
import { search } from "./searches.js";
import * as store from "./store.js";

/** The first boards get the processor to themselves. */
const DELAY_MS = 1000;

/** Each is tried once in a visit: a second try would fail as the first did. */
const heard = new Set();
/** @type {Promise<unknown>} */
let building = Promise.resolve();

/** @param {string} body of a request to `tables` */
export function grant(body) {
  if (heard.has(body)) return;
  heard.add(body);
  setTimeout(() => (building = building.then(() => inTurn(() => build(body)))), DELAY_MS);
}

/**
 * Tabs take turns, so that the second finds the first one's tables. Without locks, both build.
 * @param {() => Promise<void>} work
 */
async function inTurn(work) {
  try {
    await navigator.locks.request("loyd-tables", work);
  } catch {
    await work();
  }
}

/** @param {string} body */
async function build(body) {
  await store.refresh();
  const engine = new Engine();
  const { status } = await engine.run({ role: "build", name: "tables", body, mayBuild: true });
  engine.stop();
  await store.settled();
  // Opening the new tables takes longer than a search, so it is not left to the next board.
  if (status === 200) await search("tables", body, new AbortController().signal, false).answer;
}
