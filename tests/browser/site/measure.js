// Measures the static site in Chromium, for the table in docs/site.md.
//
//     node tests/browser/site/measure.js FOLDER [BOARDS]

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "playwright-core";

import { installClient } from "./client.js";
import { startHost } from "./host.js";

/** Boards for each first visit. */
const BOARDS_PER_VISIT = 10;

const [folder, count = "300"] = process.argv.slice(2);
const boards = Number(count);
if (!folder || !(boards >= BOARDS_PER_VISIT && boards <= 10_000)) {
  console.error("usage: node measure.js FOLDER [BOARDS, from 10 to 10000]");
  process.exit(2);
}

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, name: string, body: object) => Promise<{result: any, milliseconds: number}>} */
const timed = (page, name, body) =>
  page.evaluate(
    async (words) => {
      const started = performance.now();
      const { result, error } = await Reflect.get(window, "ask")(...words);
      if (error) throw new Error(error);
      return { result, milliseconds: performance.now() - started };
    },
    [name, body],
  );

/** @type {(what: string, times: number[]) => void} */
function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => sorted[Math.ceil(share * times.length) - 1].toFixed(1);
  console.log(`${what}: ${times.length} runs, median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, most ${at(1)} ms`);
}

/**
 * From the start of loading until "Shortest from here" shows a number.
 * @type {(page: Page, board: number[]) => Promise<number>}
 */
async function open(page, board) {
  await page.goto("about:blank");
  await page.goto(`${host.url}#board=${board}`);
  const isShown = () => /^\d+$/.test(document.querySelector("#distance")?.textContent ?? "") && performance.now();
  const milliseconds = Number(await (await page.waitForFunction(isShown)).jsonValue());
  await page.evaluate(installClient);
  return milliseconds;
}

/** @type {(page: Page, what: string, puzzles: object[]) => Promise<void>} */
async function solveAll(page, what, puzzles) {
  const times = [];
  for (const puzzle of puzzles) {
    const { result, milliseconds } = await timed(page, "solve", { ...puzzle, seconds: 60 });
    if (result.status !== "optimal") throw new Error(`not solved: ${JSON.stringify(puzzle)}`);
    times.push(milliseconds);
  }
  report(what, times);
}

/**
 * From the start of loading until searches use the large tables.
 * @param {Page} page
 */
async function upgraded(page) {
  while ((await timed(page, "tables", {})).result.bytes < 1e8) await page.waitForTimeout(100);
  return page.evaluate(() => performance.now());
}

const host = await startHost(folder);
const options = { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--disable-gpu"] };
const browser = await chromium.launch(options);

// A device with this little memory never gets the large tables.
const small = await browser.newPage();
await small.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 2 }));
await open(small, [1, 2, 0, 3]);
const puzzles = [];
for (let seed = 1; seed <= boards; seed++) puzzles.push({ board: (await timed(small, "shuffle", { seed })).result.board });
await timed(small, "tables", {});
await solveAll(small, "a board, small tables", puzzles);
await small.close();

const firstVisits = [];
for (const { board } of puzzles.slice(0, boards / BOARDS_PER_VISIT)) {
  const fresh = await browser.newPage();
  firstVisits.push(await open(fresh, board));
  await fresh.close();
}
report("first visit to first solution", firstVisits);
await browser.close();

// Only a profile on disk stores tables as a user's browser does.
const profile = await mkdtemp(join(tmpdir(), "loyd-"));
const context = await chromium.launchPersistentContext(profile, options);
const page = await context.newPage();
await open(page, puzzles[0].board);
report("first visit to large tables", [await upgraded(page)]);
await solveAll(page, "a board, large tables", puzzles);
const laterVisits = [];
for (const { board } of puzzles.slice(1, 10)) laterVisits.push(await open(page, board));
report("later visit to first solution", laterVisits);
report("later visit to large tables", [await upgraded(page)]);

report("building the multi-tile 4x4 tables", [(await timed(page, "tables", { metric: "multi" })).milliseconds]);
await solveAll(page, "a multi-tile board", puzzles.map((puzzle) => ({ ...puzzle, metric: "multi" })));
report("building the 5x5 tables", [(await timed(page, "tables", { size: "5x5" })).milliseconds]);

await Promise.all([context.close(), host.stop()]);
await rm(profile, { recursive: true });
