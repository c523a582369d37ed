// What the tests in both browsers share.

import assert from "node:assert/strict";

const PATIENCE_MS = 120_000;

/** The hardest 3x3 board, and the first of Korf's 100, with their published lengths. */
export const HARDEST = { board: "8 6 7/2 5 4/3 0 1", length: 31 };
export const KORF_1 = { board: "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", goal: "blank-first", length: 57 };
/** A search that needs no tables, and that ends only when it is stopped. */
export const ENDLESS = { board: Array.from({ length: 36 }, (_, cell) => (36 - cell) % 36), seconds: 300 };

/** Waits until `read` gives something true, and returns that. */
export async function until(read) {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const value = await read();
    if (value) return value;
    assert.ok(Date.now() < deadline, `never came true: ${read}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
