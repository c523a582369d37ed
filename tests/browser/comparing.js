// The table of methods, and the view of the heuristic.

import assert from "node:assert/strict";

import { eventually, HARDEST, hasBoard, hasText, HOPELESS, KORF_1, openTab, pageTest, press, runningSearches, tile, tinted } from "./support.js";

function table(page) {
  return page.$$eval("#runs tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText)));
}

pageTest("every method gets a row with real figures, which sort, and a solution to watch", HARDEST, async (page) => {
  await openTab(page, "Compare");
  await page.selectOption("#compare-budget", "60");
  await press(page, "Compare");
  await hasText(page, "#compare-status", /methods have run/);
  const rows = await table(page);
  assert.ok(rows.filter(([, result]) => result === "shortest").length >= 4);
  for (const [method, result, moves, ...costs] of rows) {
    assert.ok(result === "shortest" ? moves === "31" : result === "solved" && Number(moves) >= 31, `${method}: ${result} ${moves}`);
    assert.match(costs.join(" "), /^[\d.]+ [µm]?s\s(fastest (proof )?)?[\d,.M]+ [\d,.M–]+$/);
  }
  const microseconds = (text) => parseFloat(text) * { µs: 1, ms: 1e3, s: 1e6 }[text.split(/\s/)[1]];
  const times = async () => (await table(page)).map((row) => microseconds(row[3]));
  await press(page, "Time");
  const rising = await times();
  assert.ok(rising[0] > 0);
  assert.deepEqual(rising, rising.toSorted((first, second) => first - second));
  assert.match((await table(page))[0][3], /fastest$/);
  await press(page, "Time");
  assert.deepEqual(await times(), rising.toReversed());
  await page.locator("#runs td button").first().click();
  await page.selectOption("#speed", "200");
  await hasBoard(page, "1,2,3/4,5,6/7,8,0");
});

pageTest("rows fill in as their runs end, and are kept with their board when a move stops the rest", KORF_1, async (page) => {
  await openTab(page, "Compare");
  await page.selectOption("#compare-budget", "60");
  await press(page, "Compare");
  await hasText(page, "#runs", /shortest\s+57.*boards explored.*waiting/s);
  await tile(page, 2).click();
  await hasText(page, "#note", "The comparison stopped, because the board changed.");
  await hasText(page, "#runs tr:first-child td", "");
  await eventually(() => runningSearches(page), 0);
  await press(page, "Go back to it");
  await hasText(page, "#runs", /shortest\s+57.*not run/s);
});

pageTest("a row says why it gave up, and whether it had no tables", HOPELESS, async (page) => {
  await openTab(page, "Compare");
  await page.selectOption("#compare-budget", "0.1");
  await press(page, "Compare");
  await hasText(page, "#runs tr:first-child", /ran without tables\s+gave up\s+The time limit was reached\.\s+≥ \d+/);
});

// Tile 3 stands before 1 and 2 in their own row: Manhattan distance 4, and 2 more to step aside.
pageTest("the heuristic view shows each share, the mirror, the conflicts and the winner", "3,1,2,4/5,6,7,8/9,10,11,12/13,14,15,0", async (page) => {
  await openTab(page, "Heuristic");
  await hasText(page, "#estimates", /Pattern databases.*Mirror.*Linear conflicts/s);
  const cards = await page.$$eval(".estimate", (all) => all.map((card) => ({
    value: Number(card.querySelector("strong").textContent),
    shares: [...card.querySelectorAll(".share")].map((share) => Number(share.textContent)),
    wins: card.querySelector(".chip") !== null,
  })));
  for (const { value, shares, wins } of cards) {
    assert.equal(shares.reduce((sum, share) => sum + share), value);
    assert.equal(wins, value === Math.max(...cards.map((card) => card.value)));
  }
  assert.deepEqual(cards.at(-1).shares, [4, 2]);
  const groups = [await tinted(page, 0), await tinted(page, 1), await tinted(page, 2)];
  assert.equal(new Set(groups.flat()).size, 15);
  await page.getByRole("radio", { name: /Mirror/ }).check();
  assert.notDeepEqual(await tinted(page, 0), groups[0]);
  await page.getByRole("radio", { name: /Linear conflicts/ }).check();
  assert.deepEqual(await tinted(page, "marked"), [3]);
  await tile(page, 15).click();
  await hasText(page, ".estimate:last-child strong", "7");
});
