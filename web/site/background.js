// Makes a worker ready with the usual tables of a goal, while searches make do with small ones.

import { Engine, isMemoryKnown } from "./engine.js";
import * as store from "./store.js";

/** The first boards get the processor to themselves. */
const DELAY_MS = 1000;
/** Enough to drop each of two damaged tables, build them, and open them. */
const MOST_ROUNDS = 4;
/** Stored while the work runs. If it is found there, that ended a tab, as a phone does for memory. */
const UNENDED = "loyd:building";
/** Tabs learn of each other's stored items late, so a turn can begin before the last is seen to end. */
const STORAGE_LAG_MS = 3000;

/** The wishes that are under way, and those that failed, as they would again. */
const heard = new Set();
/** @type {Promise<unknown>} */
let working = Promise.resolve();

/**
 * @param {string} wish the body of a request to `tables`
 * @param {(engine: Engine) => Promise<void>} install puts the ready engine to work
 */
export function grant(wish, install) {
  if (heard.has(wish)) return;
  heard.add(wish);
  const work = async () => {
    const engine = await inTurn(() => unlessFatal(() => prepare(wish)));
    if (!engine) return;
    await install(engine);
    heard.delete(wish);
  };
  setTimeout(() => (working = working.then(work)), DELAY_MS);
}

/**
 * Tabs take turns, so that the second finds the first one's tables. Without locks, both build.
 * @param {() => Promise<Engine | undefined>} work
 */
async function inTurn(work) {
  try {
    return await navigator.locks.request("loyd-tables", work);
  } catch {
    return work();
  }
}

/**
 * Does the work, unless it has once been begun and never ended.
 * @param {() => Promise<Engine | undefined>} work
 */
async function unlessFatal(work) {
  /** @param {(storage: Storage) => unknown} use */
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  };
  const isUnended = () => withStorage((storage) => storage.getItem(UNENDED));
  if (isUnended()) await new Promise((resolve) => setTimeout(resolve, STORAGE_LAG_MS));
  if (isUnended()) return undefined;
  withStorage((storage) => storage.setItem(UNENDED, "1"));
  const end = () => withStorage((storage) => storage.removeItem(UNENDED));
  addEventListener("pagehide", end);
  try {
    return await work();
  } finally {
    removeEventListener("pagehide", end);
    end();
  }
}

/**
 * Where memory is in doubt, it only opens tables that are stored already.
 * @param {string} body
 */
async function prepare(body) {
  await store.refresh();
  const engine = new Engine();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    let hasBuilt = false;
    const watch = { onTurnEnd: () => (hasBuilt = true) };
    const order = /** @type {const} */ ({ role: "build", name: "tables", body, mayBuild: isMemoryKnown });
    const { status, damage } = await engine.run(order, watch);
    if (status === 200 && !hasBuilt) return engine;
    // A worker never gives memory back, and a build takes twice what its tables do.
    engine.stop();
    if (damage && !hasBuilt) store.dropDamaged(damage);
    else if (status === 200) await store.settled();
    else break;
  }
  return undefined;
}
