// The queue of requests that may take long, and the workers that run them.
//
// Each worker has its own copy of the tables that it reads. So the first takes every request that
// it can, and another is started only for a request that would otherwise be kept waiting.

import { grant } from "./background.js";
import { Engine, failure, memoryAllowed } from "./engine.js";
import * as store from "./store.js";

/** @import { Answer, Progress } from "./protocol.js" */

/** How long a request waits for a worker that is running, before it gets a new one. */
const PATIENCE_MS = 300;
/** Each worker but the first is ended when it has been idle this long. */
const IDLE_MS = 30_000;

/**
 * @typedef {object} Job
 * @property {string} name
 * @property {string} body
 * @property {AbortSignal} signal
 * @property {(answer: Answer) => void} resolve
 * @property {Progress} progress
 * @property {boolean} isImpatient
 * @property {boolean} needsBuild
 * @property {Set<string>} mended the tables that it has found damaged
 *
 * @typedef {{engine: Engine, job?: Job | undefined, retirement?: number | undefined, isAwake: boolean}} Seat
 */

/** @type {Seat[]} */
const seats = Array.from({ length: memoryAllowed < 2 ** 30 ? 2 : 3 }, (_, number) => ({
  engine: new Engine(),
  isAwake: number === 0,
}));
/** @type {Job[]} */
let queue = [];
/**
 * Gives the first seat a better engine. It is called when that seat is free.
 * @type {(() => void) | undefined}
 */
let upgrade;
const storeIsRead = store.refresh();
// A failure is met again, and reported, by the first request.
seats[0].engine.start().catch(() => {});

export function counts() {
  return { searches: seats.length, running: seats.filter(({ job }) => job).length, waiting: queue.length };
}

const builder = () => seats.find(({ engine }) => engine.isBuilding);

/**
 * Queues a request. Once `signal` is aborted its work stops, and its answer means nothing.
 * @param {string} name
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {{answer: Promise<Answer>, progress: () => Progress}}
 */
export function search(name, body, signal) {
  /** @type {Job} */
  const job = {
    name,
    body,
    signal,
    resolve: () => {},
    progress: { phase: "queued" },
    isImpatient: false,
    needsBuild: false,
    mended: new Set(),
  };
  const answer = new Promise((resolve) => (job.resolve = resolve));
  queue.push(job);
  signal.addEventListener("abort", dispatch);
  storeIsRead.then(() => {
    dispatch();
    setTimeout(() => {
      job.isImpatient = true;
      dispatch();
    }, PATIENCE_MS);
  });
  return { answer, progress: () => progressOf(job) };
}

/**
 * A request that waits for another's build shows how far that has come, and nothing of its board.
 * @param {Job} job
 */
function progressOf({ needsBuild, progress }) {
  const awaited = needsBuild ? builder()?.job?.progress : undefined;
  if (awaited?.phase !== "building") return progress;
  return { ...progress, phase: awaited.phase, bytes: awaited.bytes, done: awaited.done };
}

/**
 * @param {Engine} engine
 * @returns {Promise<void>}
 */
function install(engine) {
  return new Promise((resolve) => {
    upgrade = () => {
      seats[0].engine.stop();
      [seats[0].engine, upgrade] = [engine, undefined];
      resolve();
    };
    dispatch();
  });
}

function dispatch() {
  if (!seats[0].job) upgrade?.();
  for (const job of queue) {
    const seat = seats.find((each) => !each.job && (each.isAwake || job.isImpatient));
    if (job.signal.aborted) job.resolve({});
    else if (seat && !(job.needsBuild && builder())) run(seat, job);
    else continue;
    queue = queue.filter((other) => other !== job);
  }
}

/**
 * @param {Seat} seat
 * @param {Job} job
 */
async function run(seat, job) {
  clearTimeout(seat.retirement);
  [seat.job, seat.isAwake, job.needsBuild] = [job, true, false];
  const answer = await seat.engine.run(
    { role: "search", name: job.name, body: job.body, mayBuild: !builder() },
    { signal: job.signal, onProgress: (progress) => (job.progress = progress), onTurnEnd: dispatch },
  );
  seat.job = undefined;
  if (seat === seats[0]) {
    if (answer.wish) grant(answer.wish, install);
  } else {
    seat.retirement = setTimeout(() => {
      seat.engine.stop();
      seat.isAwake = false;
    }, IDLE_MS);
  }
  job.needsBuild = answer.later ?? false;
  if (answer.later || (answer.damage && mend(job, answer.damage))) queue.unshift(job);
  else job.resolve(answer.damage ? failure("this browser does not keep its tables intact, even in memory") : answer);
  dispatch();
}

/**
 * Drops the table that `damage` names, and says whether it is worth trying again.
 * @param {Job} job
 * @param {string} damage
 */
function mend(job, damage) {
  const name = store.dropDamaged(damage);
  return !job.mended.has(name) && Boolean(job.mended.add(name));
}
