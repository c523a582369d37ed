// The load test: one client, then 50 at once, ask a server of its own for shortest solutions to
// random 4x4 boards. It reads the server's memory from /proc, so it needs Linux.
//
//     node tests/browser/load.js target/release/solve-optimal [SECONDS]

import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";

import { startServer } from "./server.js";

const CLIENTS = 50;
const SINGLE_REQUESTS = 1000;
const MOST_MEDIAN_MS = 20;
/** From the first sample of the heap to the last. The allocator keeps what the hardest boards took. */
const MOST_GROWTH_MB = 10;
const SAMPLES = 6;

const [program, seconds = "60"] = process.argv.slice(2);
if (!program || !(Number(seconds) > 0 && Number(seconds) <= 600)) {
  console.error("usage: node load.js PATH-OF-SOLVE-OPTIMAL [SECONDS, at most 600]");
  process.exit(2);
}

const server = await startServer(program);
const agent = new Agent({ keepAlive: true });
let [seed, errors] = [0, 0];

/**
 * @param {string} endpoint
 * @param {object} body
 * @returns {Promise<any>}
 */
function post(endpoint, body) {
  return new Promise((resolve, reject) => {
    request(`${server.url}api/${endpoint}`, { method: "POST", agent }, (response) => resolve(json(response)))
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

/**
 * @param {number[]} start
 * @param {string} moves
 */
function reachesGoal(start, moves) {
  const board = [...start];
  let blank = board.indexOf(0);
  for (const move of moves) {
    const next = blank + [-4, 4, -1, 1]["UDLR".indexOf(move)];
    [board[blank], board[next], blank] = [board[next], 0, next];
  }
  return board.every((tile, cell) => tile === (cell + 1) % 16);
}

/** Solves one new board, and returns the milliseconds that the request for it took. */
async function solveOne() {
  try {
    const { board } = await post("shuffle", { seed: ++seed });
    const started = performance.now();
    const answer = await post("solve", { board });
    if (answer.status !== "optimal" || !reachesGoal(board, answer.moves)) throw new Error(JSON.stringify(answer));
    return performance.now() - started;
  } catch (error) {
    if (++errors <= 5) console.error(error);
    return Infinity;
  }
}

/** The heap, apart from the mapped tables, whose pages become resident as they are first read. */
function memory() {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  const megabytes = (/** @type {string} */ name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]) * 1.024e-3;
  return { heap: megabytes("RssAnon"), total: megabytes("VmRSS") };
}

/**
 * @param {string} title
 * @param {number[]} times
 */
function report(title, times) {
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.99].map((share) => times[Math.floor(share * times.length)]);
  console.log(`${title}: ${times.length} boards, median ${median.toFixed(1)} ms, 99th percentile ${slow.toFixed(1)} ms`);
  return median;
}

await post("tables", { size: "4x4" });
const alone = [];
while (alone.length < SINGLE_REQUESTS) alone.push(await solveOne());
const median = report("1 client", alone);

/** @type {number[]} */
const together = [];
/** @type {ReturnType<typeof memory>[]} */
const samples = [];
const sampler = setInterval(() => samples.push(memory()), (Number(seconds) * 1000) / SAMPLES);
const client = async () => {
  while (samples.length < SAMPLES) together.push(await solveOne());
};
await Promise.all(Array.from({ length: CLIENTS }, client));
clearInterval(sampler);
report(`${CLIENTS} clients for ${seconds} s`, together);
console.log(`heap, MB: ${samples.map(({ heap }) => heap.toFixed(1)).join(" ")}`);
console.log(`resident with the tables, MB: ${samples.map(({ total }) => total.toFixed(1)).join(" ")}`);
console.log(`errors: ${errors}`);

agent.destroy();
await server.stop();
const growth = samples[SAMPLES - 1].heap - samples[0].heap;
process.exitCode = errors === 0 && median < MOST_MEDIAN_MS && growth < MOST_GROWTH_MB ? 0 : 1;
