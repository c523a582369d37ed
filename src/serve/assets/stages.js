// While a staged solution plays: shades what is finished, and marks the tiles that are next.

import { paint } from "./board.js";
import * as game from "./game.js";
import { note, restNote } from "./note.js";
import * as player from "./player.js";
import { sentence } from "./words.js";

/** @import { Marks } from "./board.js" */

let wasStaged = false;

player.onPlayback(() => {
  const stages = player.solution?.stages;
  if (!stages) {
    paint("stages");
    if (wasStaged) restNote();
    wasStaged = false;
    return;
  }
  wasStaged = true;
  /** @type {Marks} */
  const marks = new Map();
  let end = 0;
  for (const [index, { aim, length, finished }] of stages.entries()) {
    end += length;
    const running = player.position < end;
    for (const tile of finished.map((cell) => game.puzzle.goal[cell])) {
      if (tile !== 0 && !marks.has(tile)) marks.set(tile, { tint: running ? "marked" : "finished" });
    }
    if (running) {
      note("", `Stage ${index + 1} of ${stages.length}. ${sentence(aim)}`);
      break;
    }
  }
  paint("stages", marks);
});
