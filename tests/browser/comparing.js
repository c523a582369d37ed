// The table of methods, and the view of the heuristic.

import assert from "node:assert/strict";

import { checkAccess, eventually, hasBoard, hasText, KORF_1, openTab, pageTest, press, runningSearches, tile, tinted } from "./support.js";

function table(page) {
  return page.$$eval("#runs tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText)));
}

// 31 moves is the most that any 3x3 board needs, and this is one of the two that need them.
pageTest("every method gets a row, and its solution can be watched", "8,6,7/2,5,4/3,0,1", async (page) => {
  await openTab(page, "Compare");
  await page.selectOption("#compare-budget", "60");
  await press(page, "Compare");
  await hasText(page, "#compare-status", /methods have run/);
  const rows = await table(page);
  assert.ok(rows.filter(([, result]) => result === "shortest").length >= 4);
  for (const [method, result, moves, ...costs] of rows) {
    assert.ok(result === "shortest" ? moves === "31" : result === "solved" && Number(moves) >= 31, `${method}: ${result} ${moves}`);
    assert.match(costs.join(" "), /^<?[\d.]+ m?s [\d,.M]+ [\d,.M–]+$/);
  }
  await checkAccess(page);
  await page.locator("#runs button").first().click();
  await page.selectOption("#speed", "200");
  await hasBoard(page, "1,2,3/4,5,6/7,8,0");
});

pageTest("rows fill in as their runs end, and a move abandons the rest", KORF_1, async (page) => {
  await openTab(page, "Compare");
  await page.selectOption("#compare-budget", "60");
  await press(page, "Compare");
  await hasText(page, "#runs", /shortest\s+57.*boards explored.*waiting/s);
  await tile(page, 2).click();
  await hasText(page, "#runs tr:first-child td", "not run");
  await eventually(runningSearches, 0);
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
    assert.equal(shares[0] + shares[1], value);
    assert.equal(wins, value === Math.max(...cards.map((card) => card.value)));
  }
  assert.deepEqual(cards[2].shares, [4, 2]);
  const groups = [await tinted(page, 0), await tinted(page, 1)];
  assert.deepEqual(groups.map((group) => group.length).sort(), [7, 8]);
  await page.getByRole("radio", { name: /Mirror/ }).check();
  assert.notDeepEqual(await tinted(page, 0), groups[0]);
  await page.getByRole("radio", { name: /Linear conflicts/ }).check();
  assert.deepEqual(await tinted(page, "marked"), [3]);
  await tile(page, 15).click();
  await hasText(page, ".estimate:last-child strong", "7");
});
