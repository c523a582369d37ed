// The board: clicks, keys, drags, touch, hints and the live distance.

import assert from "node:assert/strict";

import { HARDEST, hasBoard, hasText, pageTest, press, shownBoard, SOLVED, tile, TWO_AWAY } from "./support.js";

async function centre(page, number) {
  const { x, y, width, height } = await tile(page, number).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Every 3x3 board's distance from the blank-last goal, by a plain breadth-first search. */
function distances() {
  const known = new Map([["123456780", 0]]);
  for (const [board, distance] of known) {
    const blank = board.indexOf("0");
    for (const cell of [blank - 3, blank + 3, blank % 3 ? blank - 1 : -1, blank % 3 < 2 ? blank + 1 : -1]) {
      const moved = board[cell];
      const next = moved && board.replace(/./g, (each) => (each === "0" ? moved : each === moved ? "0" : each));
      if (next && !known.has(next)) known.set(next, distance + 1);
    }
  }
  return known;
}

pageTest("clicks slide a whole run, arrows slide one tile, and undo and reset go back", SOLVED, async (page) => {
  await tile(page, 6).click();
  await hasBoard(page, SOLVED);
  await tile(page, 13).click();
  await hasBoard(page, "1,2,3,4/5,6,7,8/9,10,11,12/0,13,14,15");
  await hasText(page, "#move-count", "3");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await hasBoard(page, "1,2,3,4/5,6,7,8/0,10,11,12/9,13,14,15");
  await hasText(page, "#move-count", "4");
  await press(page, "Undo");
  await hasBoard(page, "1,2,3,4/5,6,7,8/9,10,11,12/0,13,14,15");
  await tile(page, 1).click();
  await hasText(page, "#move-count", "6");
  await press(page, "Reset");
  await hasBoard(page, SOLVED);
  await hasText(page, "#move-count", "0");
});

pageTest("a long drag slides a tile and a short one lets it fall back", TWO_AWAY, async (page) => {
  for (const [pixels, after] of [[15, TWO_AWAY], [70, "1,2,3,4/5,6,7,8/9,10,11,12/13,14,0,15"]]) {
    const [x, y] = await centre(page, 14);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - pixels, y, { steps: 2 });
    assert.equal(Math.round(x - (await centre(page, 14))[0]), pixels);
    await page.mouse.up();
    assert.equal(await shownBoard(page), after);
  }
});

pageTest("a tap solves the board on a phone", TWO_AWAY, async (page) => {
  await tile(page, 15).tap();
  await hasBoard(page, SOLVED);
  await hasText(page, "#note", /^Solved in 2 moves\./);
}, { isMobile: true, width: 360, reducedMotion: "no-preference" });

pageTest("the distance says whether a move helped, and hints lead to the goal", TWO_AWAY, async (page) => {
  await hasText(page, "#distance", "2");
  await tile(page, 10).click();
  await hasText(page, "#coach", /3\s+further/);
  for (const [words, number, left] of [["10 up", 10, 2], ["14 left", 14, 1], ["15 left", 15, 0]]) {
    await press(page, "Hint");
    await hasText(page, "#note", `Hint: slide ${words}.`);
    assert.equal(await page.innerText(".hinted"), String(number));
    await tile(page, number).click();
    await hasText(page, "#coach", new RegExp(`${left}\\s+closer`));
  }
});

pageTest("the distance is never an earlier board's, even when answers come late", HARDEST, async (page) => {
  await hasText(page, "#distance", "31");
  let requests = 0;
  await page.route("**/api/solve", async (route) => {
    await new Promise((resolve) => setTimeout(resolve, ++requests % 3 ? 0 : 150));
    await route.continue();
  });
  await page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    window.seen = [];
    const record = () => window.seen.push([text("board-text"), text("distance")]);
    new MutationObserver(record).observe(document.querySelector(".table"), { subtree: true, childList: true });
  });
  for (const key of "Down Down Left Up Up Right Right Down Down Left Up Right ".repeat(3).trim().split(" ")) {
    await page.keyboard.press(`Arrow${key}`, { delay: 15 });
  }
  const truth = distances();
  await hasText(page, "#distance", String(truth.get((await shownBoard(page)).replace(/\D/g, ""))));
  const answered = (await page.evaluate(() => window.seen)).filter(([, distance]) => distance !== "…");
  assert.ok(answered.length > 0);
  for (const [rows, distance] of answered) {
    assert.equal(Number(distance), truth.get(rows.replace(/Row \d/g, "").replace("blank", "0").replace(/\D/g, "")), rows);
  }
}, { serverOnly: true });
