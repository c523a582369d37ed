// The solution written out, in words or in any notation that the engine has. A solution may have
// 100,000 moves, so the list is cut into rows of one height, and only those in view are drawn.

import { about, ask } from "./api.js";
import { copy, enable, find, make, onClick, setVariables } from "./dom.js";
import { info, keyOf } from "./facts.js";
import { once, puzzleAt } from "./game.js";
import { Lookup } from "./lookup.js";
import { current, shown } from "./model.js";
import { jump } from "./player.js";
import { cost, inWords } from "./puzzle.js";
import { state, watch } from "./store.js";
import { sentence } from "./words.js";

/**
 * @import { Result } from "./game.js"
 * @import { State } from "./model.js"
 */

/**
 * A row is a heading, a line of notation, or the moves in words from `first` up to `end`.
 * @typedef {{heading: string} | {text: string} | {first: number, end: number}} Row
 */

/** Rows drawn beyond those in view, on each side. */
const SPARE_ROWS = 6;
/** In rems. panels.css gives rows this height, and letters about these widths. */
const ROW_HEIGHT = 1.7;
const WORD_LETTER = 0.45;
const CODE_LETTER = 0.55;

const list = find("move-list", HTMLElement);
const sheet = list.appendChild(make("div", "sheet"));
const copyButton = onClick("copy-moves", () => copy(copyButton, words?.join("\n") ?? text));
/** @type {Lookup<Record<string, string>>} */
const notations = new Lookup(2);
const originOf = once((/** @type {Result} */ result) => puzzleAt(current(state), result));
const wordsOf = once((/** @type {Result} */ result) => inWords(originOf(result), result.moves ?? ""));

/** @type {Row[]} */
let rows = [];
/** @type {string[] | undefined} */
let words;
let text = "";
/** The number of the move that was made last. */
let made = 0;
let rem = 16;

/**
 * The solution in the notation that the user chose, unless that is words.
 * @param {State} now
 */
function written(now) {
  const [{ result }, { notation }] = [shown(now), now.settings];
  if (!result?.moves || !info()?.notations.some(({ name }) => name === notation)) return void notations.rest();
  const request = { ...about(originOf(result)), moves: result.moves };
  return notations.get(
    keyOf(originOf(result)) + result.moves,
    async (watching) => (await ask("moves", request, watching)).notations,
  );
}

/**
 * @param {Result} result
 * @param {string[]} all
 * @param {number} width in rems
 * @returns {Row[]}
 */
function rowsOfWords({ moves, metric, stages }, all, width) {
  const letters = all.reduce((most, move) => Math.max(most, move.length), 0) + Math.max(String(all.length).length, 2);
  const columns = Math.max(Math.floor(width / (WORD_LETTER * letters + 1)), 1);
  setVariables(sheet, { across: columns, digits: String(all.length).length });
  let [first, tiles] = [0, 0];
  return (stages ?? [{ aim: "", length: moves?.length ?? 0 }]).flatMap(({ aim, length }, index) => {
    /** @type {Row[]} */
    const own = aim ? [{ heading: `${index + 1}. ${sentence(aim)}` }] : [];
    const end = cost(metric, moves?.slice(0, (tiles += length)) ?? "");
    for (; first < end; first = Math.min(first + columns, end))
      own.push({ first, end: Math.min(first + columns, end) });
    return own;
  });
}

/** @param {Row} row */
function drawRow(row) {
  if ("heading" in row) return Object.assign(make("h3", "", row.heading), { title: row.heading });
  if ("text" in row) return make("p", "", row.text);
  const items = (words ?? []).slice(row.first, row.end).map((move, index) => {
    const item = Object.assign(make("li", "", move), { value: row.first + index + 1 });
    if (item.value === made) item.setAttribute("aria-current", "step");
    return item;
  });
  return make("ol", "", ...items);
}

function drawInView() {
  const top = Math.floor(list.scrollTop / (ROW_HEIGHT * rem));
  const first = Math.max(top - SPARE_ROWS, 0);
  const end = top + Math.ceil(list.clientHeight / (ROW_HEIGHT * rem)) + SPARE_ROWS;
  setVariables(sheet, { above: first });
  sheet.replaceChildren(...rows.slice(first, end).map(drawRow));
}

/** Keeps the move that was made last in view, without moving the page. */
function follow() {
  const height = ROW_HEIGHT * rem;
  const top =
    height *
    Math.max(
      rows.findIndex((row) => "end" in row && row.end >= made),
      0,
    );
  const inView = top >= list.scrollTop && top + 2 * height <= list.scrollTop + list.clientHeight;
  if (words && !inView) list.scrollTop = top - list.clientHeight / 3;
  drawInView();
}

function layOut() {
  const [{ result }, fact] = [shown(state), written(state)];
  find("solution", HTMLElement).hidden = !result?.moves;
  words = result?.moves && !fact ? wordsOf(result) : undefined;
  text = fact?.value?.[state.settings.notation] ?? "";
  enable(copyButton, Boolean(words ?? text));
  rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = Math.max(list.clientWidth / rem - 1.6, 8);
  // A line ends before a letter or after a space, so that no number is cut in two.
  const lines = new RegExp(`.{1,${Math.floor(width / CODE_LETTER)}}(?:$|(?<= )|(?=[A-Z]))`, "g");
  const plain = fact?.error ? (fact.error.match(/.{1,30}(?: |$)/g) ?? []) : (text.match(lines) ?? []);
  rows = result && words ? rowsOfWords(result, words, width) : plain.map((line) => ({ text: line }));
  setVariables(sheet, { all: rows.length });
  follow();
}

watch(
  (now) => [shown(now).result, written(now), now.settings.notation],
  () => {
    made = movesMade(state);
    layOut();
  },
);

/** @param {State} now */
function movesMade(now) {
  const { result, position } = shown(now);
  return result?.moves ? cost(result.metric, result.moves.slice(0, position)) : 0;
}

watch(
  (now) => [shown(now)],
  () => {
    made = movesMade(state);
    follow();
  },
);

let laidOutWidth = 0;
new ResizeObserver(() => {
  // Laying out changes the list's height, which an observer may not do at once.
  if (list.clientWidth !== laidOutWidth) requestAnimationFrame(layOut);
  laidOutWidth = list.clientWidth;
}).observe(list);

list.addEventListener("scroll", drawInView);
list.addEventListener("click", ({ target }) => target instanceof HTMLLIElement && jump(target.value));
