// A browser, and fresh visits to the site in the folder that LOYD_SITE names.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { installClient, storedTables } from "./client.js";
import { startHost } from "./host.js";
import { until } from "./common.js";

export * from "./common.js";

export const site = process.env.LOYD_SITE;
assert.ok(site, "LOYD_SITE must name a folder that web/build wrote");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(() => browser.close());

export async function scratchFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "loyd-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

/**
 * Opens the site with empty storage. The test fails on any uncaught error.
 * `inPage` and `inWorker` are functions that run there first.
 */
export async function visit(t, { folder = site, alter = (_, bytes) => bytes, inPage, inWorker } = {}) {
  const host = await startHost(folder, (name, bytes) =>
    alter(name, inWorker && name.endsWith("/worker.js") ? `(${inWorker})();\n${bytes}` : bytes),
  );
  const [context, faults] = [await browser.newContext(), []];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  t.after(async () => {
    await Promise.all([context.close(), host.stop()]);
    assert.deepEqual(faults, []);
  });
  if (inPage) await context.addInitScript(inPage);
  const page = await context.newPage();
  await open(page, host.url);
  return { host, context, page };
}

/** Loads the page with a board so small that the page's own requests cost nothing. */
export async function open(page, url) {
  await page.goto("about:blank");
  await page.goto(`${url}#board=1,2/0,3`);
  await page.waitForSelector(".tile");
  await page.evaluate(installClient);
}

export function ask(page, name, body) {
  return page.evaluate((words) => window.ask(...words), [name, body]);
}

/** Asks for a shortest solution from tables, and checks its length. */
export async function solves(page, { length, ...puzzle }) {
  const tables = await ask(page, "tables", { size: puzzle.board.length < 20 ? "3x3" : "4x4", goal: puzzle.goal });
  assert.ok(tables.result?.bytes > 0, tables.error);
  const { result, error } = await ask(page, "solve", { ...puzzle, seconds: 300 });
  assert.deepEqual([error, result?.status, result?.length], [undefined, "optimal", length]);
  return result;
}

/** Waits for a stored table whose name begins so. */
export function stored(page, prefix) {
  return until(async () => (await page.evaluate(storedTables)).find(({ name }) => name.startsWith(prefix)));
}

/** For `inPage`. It counts the tables that workers build, and the workers that are ended. */
export function spyOnWorkers() {
  window.spied = { built: [], ended: 0 };
  window.Worker = class extends Worker {
    constructor(script) {
      super(script);
      this.addEventListener("message", ({ data }) => data.type === "table" && window.spied.built.push(data.name));
    }

    terminate() {
      window.spied.ended++;
      super.terminate();
    }
  };
}

export const spied = (page) => page.evaluate(() => window.spied);
