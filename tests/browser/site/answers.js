// The engine in the browser answers as the program does.

import assert from "node:assert/strict";
import { test } from "node:test";

import { serve } from "../server.js";
import { ask, visit } from "./support.js";

/** All of a reply but its times. */
const timeless = (text) => JSON.parse(text, (key, value) => (/seconds|per_second/.test(key) ? undefined : value));

/** `both` sends a request to both forms, checks that they agree, and gives the reply. */
async function bothForms(t) {
  const [server, { page }] = await Promise.all([serve(process.env.SOLVE_OPTIMAL), visit(t)]);
  t.after(() => server.stop());
  async function both(name, fields, compared = (reply) => reply) {
    const init = { method: "POST", body: JSON.stringify(fields) };
    const native = await fetch(`${server.url}api/${name}`, init);
    const [status, text] = await page.evaluate(async (words) => {
      const response = await window.request(...words);
      return [response.status, await response.text()];
    }, [`api/${name}`, init]);
    const expected = timeless(await native.text());
    assert.deepEqual([status, compared(timeless(text))], [native.status, compared(expected)], `${name} ${init.body}`);
    return expected;
  }
  const shuffled = async (size, seed, more) => ({ size, board: (await both("shuffle", { size, seed, ...more })).board });
  return { both, shuffled, page, server };
}

test("every kind of request gets the same reply, down to the nodes", async (t) => {
  const { both, shuffled, server } = await bothForms(t);
  const problems = [
    ["2x2", {}],
    ["3x3", { goal: "spiral" }],
    ["2x5", {}],
    ["3x4", { goal: "blank-first" }],
    ["3x3", { metric: "multi" }],
    ["3x4", { metric: "multi" }],
    ["3x4", { goal: "1 2 3 4/5 ? ? ?/? ? ? ?" }],
  ];
  for (const [size, problem] of problems) {
    await both("tables", { size, ...problem });
    for (let seed = 1; seed <= 8; seed++) {
      const puzzle = { ...(await shuffled(size, seed, problem)), ...problem };
      assert.equal((await both("solve", puzzle)).status, "optimal");
      const { moves } = await both("solve", { ...puzzle, mode: "fast" });
      if (seed === 1) await both("review", { ...puzzle, moves });
    }
  }
  const small = await shuffled("3x3", 5);
  await both("tables", { size: "3x3" });
  await both("heuristic", small);
  const { methods } = await (await fetch(`${server.url}api/info`)).json();
  for (const { name } of methods) assert.ok((await both("solve", { ...small, method: name })).moves, name);
  for (const size of ["4x4", "7x3", "20x20"]) {
    const puzzle = await shuffled(size, 2 ** 40);
    await both("solve", { ...puzzle, mode: "parity" });
    await both("solve", { ...puzzle, mode: "fast", explain: true });
    const { moves } = await both("solve", { ...puzzle, mode: "fast" });
    assert.ok((await both("moves", { ...puzzle, moves })).reaches_goal);
  }
});

test("bad requests are refused in the same words", async (t) => {
  const { both } = await bothForms(t);
  const board = "1 2/0 3";
  const requests = [
    ["read", { board: "1 2 3/4 4 0" }],
    ["read", { board: "１ ２/é 3" }],
    ["read", { board: "1 ".repeat(600_000) }],
    ["read", []],
    ["shuffle", { size: "21x21" }],
    ["moves", { board, moves: "L" }],
    ["solve", { board, seconds: 1e9 }],
    ["solve", { board, colour: "red" }],
  ];
  for (const [name, fields] of requests) assert.ok((await both(name, fields)).error, name);
});

test("small tables give random 4x4 boards the program's lengths", async (t) => {
  const { both, shuffled } = await bothForms(t);
  for (let seed = 1; seed <= 20; seed++) {
    const puzzle = { ...(await shuffled("4x4", seed)), seconds: 300 };
    assert.equal((await both("solve", puzzle, ({ status, length }) => [status, length])).status, "optimal");
  }
});

test("a 5x5 board gets its tables, and then the same search", async (t) => {
  const { both, shuffled, page } = await bothForms(t);
  const random = await shuffled("5x5", 1);
  const { result, progress } = await ask(page, "solve", { ...random, seconds: 3, fallback: true });
  assert.ok(progress.some(({ phase, bytes }) => phase === "building" && bytes > 4e7));
  assert.ok((await both("moves", { ...random, moves: result.moves })).reaches_goal);
  await both("tables", { size: "5x5" });
  assert.ok(result.lower_bound >= (await both("heuristic", random)).estimate);
  assert.equal((await both("solve", await shuffled("5x5", 1, { moves: 60 }))).status, "optimal");
});
