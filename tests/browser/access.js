// The keyboard, screens of each width, both colour schemes, and reduced motion.

import assert from "node:assert/strict";

import {
  checkAccess, eventually, focusedId, HARDEST, hasBoard, hasText, isInView, KORF_1, openTab, pageTest, press, server,
  solve, SOLVED, tile, TWO_AWAY, type,
} from "./support.js";

async function tabTo(page, id) {
  for (let presses = 0; presses < 40; presses += 1) {
    if (await page.evaluate((wanted) => document.activeElement.id === wanted, id)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`the Tab key never reaches #${id}`);
}

pageTest("the keyboard alone can solve, play back, play and swap", TWO_AWAY, async (page) => {
  await tabTo(page, "solve");
  await type(page, "Enter");
  await hasText(page, "#position", "0/2 moves");
  await tabTo(page, "scrub");
  await type(page, "ArrowRight");
  await hasText(page, "#position", "1/2 moves");
  await tabTo(page, "board");
  await type(page, "z h");
  await hasText(page, "#note", "Hint: slide 14 left.");
  await type(page, "ArrowLeft ArrowLeft");
  await hasBoard(page, SOLVED);
  await tabTo(page, "solve-tab");
  await type(page, "ArrowRight");
  await tabTo(page, "swap");
  await type(page, "Enter Enter ArrowDown Enter Escape");
  await hasBoard(page, "5,2,3,4/1,6,7,8/9,10,11,12/13,14,15,0");
});

pageTest("arrows step and scroll, and disturb no solution", KORF_1, async (page) => {
  await solve(page, "shortest");
  await hasText(page, "#position", "0/57 moves");
  await type(page, "ArrowRight ArrowRight ArrowRight ArrowLeft ArrowDown ArrowDown");
  await hasText(page, "#position", "2/57 moves");
  await eventually(() => page.evaluate(() => scrollY > 0), true);
  await openTab(page, "Compare");
  await type(page, "ArrowDown ArrowUp");
  await hasText(page, "#position", "2/57 moves");
}, { height: 500 });

pageTest("after a menu, a tab or a card the arrows slide tiles, just when the note says so", "1,2,3,4/5,6,7,8/9,10,11,0/13,14,15,12", async (page) => {
  const slides = async (count) => {
    await hasText(page, "#note", /use the arrow keys/);
    await type(page, "ArrowRight");
    await hasText(page, "#move-count", count);
  };
  await openTab(page, "Set up");
  await slides("1");
  await page.dispatchEvent("#rows", "pointerdown");
  await page.focus("#rows");
  await page.selectOption("#rows", "3");
  await hasBoard(page, "1,2,3,4/5,6,7,8/9,10,11,0");
  await type(page, "ArrowRight");
  await hasBoard(page, "1,2,3,4/5,6,7,8/9,10,0,11");
  await page.click("#paste-text");
  await hasText(page, "#note", /Esc gives the board/);
  await type(page, "Escape");
  await slides("2");
  await openTab(page, "Heuristic");
  await page.getByRole("radio", { name: /Linear conflicts/ }).click();
  await slides("3");
  await type(page, "Shift+Z Shift+Z Shift+Y Shift+H");
  await hasText(page, "#move-count", "2");
  await hasText(page, "#note", "Hint: slide 10 left.");
});

/** The elements that stick out of the page, and the cells of tables that cut their text. */
function misfits(page) {
  return page.$$eval("html, .panel :is(td, th, button, select), .toolbar button, .tabs button, .modes label", (all) =>
    all.flatMap((element) => {
      const frame = (element.closest(".card") ?? document.documentElement).getBoundingClientRect();
      const isCut = element.scrollWidth > element.clientWidth + 1 && !element.matches("select");
      return isCut || element.getBoundingClientRect().right > frame.right + 1 ? [`${element.tagName} ${element.textContent.slice(0, 40)}`] : [];
    }),
  );
}

pageTest("every tab fits at every width, and passes axe in both colour schemes", HARDEST, async (page) => {
  await tile(page, 3).click();
  await tile(page, 2).click();
  for (const [name, ready] of [["Review", "#review-result h2"], ["Compare", "#compare-status:not(:empty)"]]) {
    await openTab(page, name);
    await page.click(`#${name.toLowerCase()}`);
    await page.waitForSelector(ready);
  }
  await openTab(page, "Solve");
  await solve(page, "shortest");
  await page.waitForSelector("#move-list li");
  for (const name of ["Solve", "Set up", "Review", "Compare", "Heuristic"]) {
    await openTab(page, name);
    if (name === "Heuristic") await page.waitForSelector(".estimate");
    for (const [width, colorScheme] of [[320, "dark"], [900], [1000], [1130], [1200, "light"]]) {
      await page.setViewportSize({ width, height: 860 });
      await eventually(async () => (await misfits(page)).join("\n"), "");
      if (!colorScheme) continue;
      await page.emulateMedia({ colorScheme });
      await checkAccess(page);
    }
  }
});

pageTest("on a phone, a result and the answer to “Why?” come into view", KORF_1, async (page) => {
  await page.$eval("#solve", (button) => button.scrollIntoView({ block: "end" }));
  await page.tap("#solve");
  await hasText(page, "#result", /57 moves/);
  await eventually(() => isInView(page, "#result"), true);
  await press(page, "Watch it");
  await eventually(() => isInView(page, "#table"), true);
  await page.goto(`${server.url}#board=2,1,3/4,5,6/7,8,0`);
  await press(page, "Why?");
  await hasText(page, "#result", /^Unsolvable/);
  await eventually(() => isInView(page, "#result .headline"), true);
}, { isMobile: true, width: 360, height: 640 });

pageTest("on a phone, upright or on its side, the board is in view with its player, its estimates and the focus", KORF_1, async (page) => {
  const allInView = async (...selectors) => {
    for (const selector of selectors) await eventually(async () => `${selector} ${await isInView(page, selector)}`, `${selector} true`);
  };
  await solve(page, "shortest");
  for (const [width, height] of [[360, 640], [740, 360]]) {
    await page.setViewportSize({ width, height });
    await openTab(page, "Solve");
    await page.getByRole("button", { name: "Watch it" }).press("Enter");
    await allInView("#board", "#play", ":focus");
    await press(page, "Pause");
    await page.focus("#copy-moves");
    await type(page, "Escape");
    assert.equal(await focusedId(page), "board");
    await allInView("#board");
    await openTab(page, "Heuristic");
    await allInView(".estimate:last-child strong", "#estimates", "#board");
  }
  await openTab(page, "Compare");
  const heights = await page.$$eval("button", (all) => all.map((it) => it.offsetHeight).filter(Boolean));
  assert.ok(Math.min(...heights) >= 44, `${heights}`);
  // Like Safari, the phone does not tell its memory. So the site keeps its small tables, whose cards are the tallest.
}, { isMobile: true, width: 360, height: 640, before: () => delete Navigator.prototype.deviceMemory });

pageTest("tiles slide unless motion is reduced", SOLVED, async (page) => {
  const duration = () => tile(page, 1).evaluate((element) => parseFloat(getComputedStyle(element).transitionDuration));
  assert.equal(await duration(), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.ok((await duration()) > 0);
});
