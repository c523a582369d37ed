// Tables are kept between visits, and whatever becomes of storage costs only a build.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { storedTables } from "./client.js";
import { ask, HARDEST, KORF_1, open, solves, spied, spyOnWorkers, stored, until, visit } from "./support.js";

const TABLE = "3x3-000003f-00001c0.pdb";
const WHOLE = "3x3-00000ff";

/** Stores an entry as version 1 of the database has them. With no `bytes`, it is no table at all. */
function put(page, name, bytes) {
  return page.evaluate(
    async (entry) => {
      const opening = indexedDB.open("loyd-tables", 1);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("tables", "readwrite");
      const table = entry.bytes ? new Blob([Uint8Array.from(entry.bytes)]) : "nonsense";
      transaction.objectStore("tables").put({ table, built: 1 }, entry.name);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
      opening.result.close();
    },
    { name, bytes: bytes && [...bytes] },
  );
}

function get(page, name) {
  return page.evaluate(async (key) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("loyd-tables"));
    const { table } = await result(database.transaction("tables").objectStore("tables").get(key));
    database.close();
    return [...new Uint8Array(await table.arrayBuffer())];
  }, name);
}

const builtFor = async (page, prefix) => (await spied(page)).built.filter((name) => name.startsWith(prefix));

test("a table that an earlier release stored is read, not built", async (t) => {
  const { page, host } = await visit(t, { inPage: spyOnWorkers });
  const name = "3x3-00000ff-0000100.pdb";
  await put(page, name, await readFile(new URL(`../../fixtures/site-1/${name}`, import.meta.url)));
  await open(page, host.url);
  await solves(page, HARDEST);
  assert.deepEqual(await builtFor(page, "3x3"), []);
});

test("a stored table that is wrong in any way is built again, and the answer is right", async (t) => {
  const { page, host } = await visit(t, { inPage: spyOnWorkers });
  await solves(page, HARDEST);
  const { name } = await stored(page, WHOLE);
  const sound = await get(page, name);
  const faults = {
    "one bit of an entry": sound.with(sound.length >> 1, sound[sound.length >> 1] ^ 1),
    "its header": sound.with(20, sound[20] ^ 1),
    "half written": sound.slice(0, sound.length >> 1),
    empty: [],
    "another table": await readFile(new URL(`../../fixtures/tables/${TABLE}`, import.meta.url)),
    "not a table": undefined,
  };
  for (const [fault, bytes] of Object.entries(faults)) {
    await put(page, name, bytes);
    await open(page, host.url);
    await solves(page, HARDEST);
    assert.deepEqual(await builtFor(page, "3x3"), [name], fault);
    await until(async () => (await stored(page, WHOLE)).built > 1);
    assert.deepEqual(await get(page, name), sound, fault);
  }
});

test("a table that cannot be read back is built again, but not for ever", async (t) => {
  const inWorker = () => {
    const read = self.FileReaderSync.prototype.readAsArrayBuffer;
    self.FileReaderSync.prototype.readAsArrayBuffer = function (blob) {
      if (blob.size > 20_000) throw new DOMException("gone", "NotReadableError");
      return read.call(this, blob);
    };
  };
  const { page } = await visit(t, { inPage: spyOnWorkers, inWorker });
  assert.match((await ask(page, "tables", { size: "3x3" })).error, /does not keep its tables intact/);
  assert.equal((await builtFor(page, "3x3")).length, 2);
});

const REFUSALS = {
  refused() {
    IDBFactory.prototype.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
    if (navigator.serviceWorker) navigator.serviceWorker.register = () => Promise.reject(new DOMException("refused", "SecurityError"));
  },
  silent() {
    IDBFactory.prototype.open = () => new EventTarget();
  },
};

for (const [how, refusal] of Object.entries(REFUSALS)) {
  test(`with storage that is ${how}, a table is still built only once in a visit`, async (t) => {
    const { page } = await visit(t, { inPage: `(${spyOnWorkers})(); (function ${refusal})();` });
    await solves(page, HARDEST);
    // This goal has a solver of its own, which opens the same table.
    await solves(page, { board: "1 2 0/3 4 5/6 7 8", goal: "blank-first", length: 2 });
    assert.equal((await builtFor(page, "3x3")).length, 1);
  });
}

test("with storage that is full, the answer is the same", async (t) => {
  const { page, context, host } = await visit(t);
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.url).origin, quotaSize: 1 });
  await session.send("Storage.clearDataForOrigin", { origin: new URL(host.url).origin, storageTypes: "indexeddb" });
  await open(page, host.url);
  await solves(page, KORF_1);
  assert.deepEqual((await page.evaluate(storedTables)).filter(({ bytes }) => bytes > 1e6), []);
});

test("two tabs build the large 4x4 tables once, in the background, and the next visit builds none", async (t) => {
  const { page, context, host } = await visit(t, { inPage: spyOnWorkers });
  const tabs = [page, await context.newPage()];
  await open(tabs[1], host.url);
  const bytes = async (tab) => (await ask(tab, "tables", { goal: KORF_1.goal })).result.bytes;
  assert.ok((await bytes(page)) < 4e6);
  const first = await solves(page, KORF_1);
  for (const tab of tabs) await solves(tab, KORF_1);

  for (const tab of tabs) await until(async () => (await bytes(tab)) > 2e8);
  const large = await Promise.all(tabs.map((tab) => builtFor(tab, "4x4-00000ff")));
  assert.equal(large.flat().length, 1);
  await stored(page, large.flat()[0]);
  await tabs[1].close();

  await open(page, host.url);
  await until(async () => (await bytes(page)) > 2e8);
  assert.ok((await solves(page, KORF_1)).generated < first.generated);
  assert.deepEqual(await builtFor(page, "4x4"), []);

  await put(page, large.flat()[0], [1, 2, 3]);
  await open(page, host.url);
  await until(async () => (await bytes(page)) > 2e8);
  await solves(page, KORF_1);
  assert.deepEqual(await builtFor(page, "4x4"), large.flat(), "the damaged one is built again");
});

test("a device with little memory keeps to the small tables, and is told what does not fit", async (t) => {
  const inPage = `(${spyOnWorkers})(); Object.defineProperty(navigator, "deviceMemory", { value: 0.5 });`;
  const { page } = await visit(t, { inPage });
  await solves(page, KORF_1);
  // The background's worker is ended when it has tried.
  await until(async () => (await spied(page)).ended > 0);
  assert.ok((await ask(page, "tables", { goal: KORF_1.goal })).result.bytes < 4e6);
  assert.match((await ask(page, "tables", { size: "5x5" })).error, /needs at least .* of memory, but only .* is free/);
  await solves(page, KORF_1);
});

const DOUBTS = {
  "a browser that does not tell its memory": () => delete Navigator.prototype.deviceMemory,
  "a device on which the build once never ended": () => localStorage.setItem("loyd:building", "1"),
};

for (const [who, doubt] of Object.entries(DOUBTS)) {
  test(`${who} keeps to the small tables`, async (t) => {
    const countTurns = () => {
      const request = navigator.locks.request.bind(navigator.locks);
      navigator.locks.request = (...words) => request(...words).finally(() => (window.turns = (window.turns ?? 0) + 1));
    };
    // The empty page between visits has no locks and no storage.
    const inPage = `if (navigator.locks) [${[spyOnWorkers, doubt, countTurns]}].forEach((prepare) => prepare());`;
    const { page } = await visit(t, { inPage });
    await solves(page, KORF_1);
    await until(() => page.evaluate(() => window.turns));
    assert.deepEqual(await builtFor(page, "4x4-00000ff"), []);
    assert.ok((await ask(page, "tables", { goal: KORF_1.goal })).result.bytes < 4e6);
  });
}

test("a tab takes its turn even if it learns late that another tab's build has ended", async (t) => {
  const endLate = () => {
    const request = navigator.locks.request.bind(navigator.locks);
    localStorage.setItem("loyd:building", "other tab");
    navigator.locks.request = (...words) => {
      setTimeout(() => localStorage.removeItem("loyd:building"), 300);
      return request(...words);
    };
  };
  const { page } = await visit(t, { inPage: `if (navigator.locks) (${endLate})();` });
  await solves(page, KORF_1);
  await until(() => page.evaluate(() => localStorage.getItem("loyd:building") === "1"));
});

test("a build is remembered from its start until it ends, or its tab is closed in the usual way", async (t) => {
  const { page, host } = await visit(t);
  const isRemembered = () => page.evaluate(() => localStorage.getItem("loyd:building") !== null);
  await solves(page, KORF_1);
  await until(isRemembered);
  await open(page, host.url);
  assert.equal(await isRemembered(), false);
});
