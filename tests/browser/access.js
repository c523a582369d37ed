// The keyboard alone, a narrow screen, both colour schemes, and reduced motion.

import assert from "node:assert/strict";

import { checkAccess, hasBoard, hasText, KORF_1, openTab, pageTest, solve, SOLVED, tile, TWO_AWAY } from "./support.js";

async function tabTo(page, id) {
  for (let presses = 0; presses < 40; presses += 1) {
    if (await page.evaluate((wanted) => document.activeElement.id === wanted, id)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`the Tab key never reaches #${id}`);
}

async function type(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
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

for (const [colorScheme, width] of [["light", 1200], ["dark", 360]]) {
  pageTest(`every tab fits and passes axe, ${colorScheme} at ${width} px`, KORF_1, async (page) => {
    const [red] = await page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/g));
    assert.equal(red > 128, colorScheme === "light");
    await solve(page, "shortest");
    await page.fill("#scrub", "3");
    for (const [name, ready] of [["Solve", "#move-list li"], ["Set up", "#goal"], ["Compare", "#runs td"], ["Heuristic", ".estimate"]]) {
      await openTab(page, name);
      await page.waitForSelector(ready);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
      await checkAccess(page);
    }
  }, { colorScheme, width });
}

pageTest("tiles slide unless motion is reduced", SOLVED, async (page) => {
  const duration = () => tile(page, 1).evaluate((element) => parseFloat(getComputedStyle(element).transitionDuration));
  assert.equal(await duration(), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.ok((await duration()) > 0);
});
