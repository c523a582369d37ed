// Plays a solution that the user pastes.

import { about, ask, Latest } from "./api.js";
import { find, onSubmit, setText } from "./dom.js";
import { keyOf } from "./facts.js";
import { placeOf, puzzleAt } from "./game.js";
import { current, fail, present, shown } from "./model.js";
import { watchSolution } from "./player.js";
import { act, state, update, watch } from "./store.js";
import { rewound } from "./tasks.js";
import { sentence } from "./words.js";

const reading = new Latest();

/** @param {AbortSignal} signal */
async function replayPasted(signal) {
  const [game, { puzzle, result }] = [current(state), shown(state)];
  const here = placeOf(game);
  // The text may be a whole solution that was copied part of the way through it, or a whole game.
  const starts = [here, { ...here, path: (result ?? here).path }, { ...here, path: "" }];
  const others = starts.slice(1).map((place) => puzzleAt(game, place).board);
  const request = {
    ...about(puzzle),
    moves: state.settings.replayed,
    notation: state.settings.letters,
    other_starts: others,
  };
  const { moves, fault, start, reading: readAs } = await ask("replay", request, { signal });
  if (!moves) throw new Error(fault ?? "");
  const whence = ["", "they begin where the open solution does", "they begin where the game does"][start];
  const remark = [readAs && `read as ${readAs}`, whence].flatMap((part) => (part ? sentence(part) : [])).join(" ");
  act((now) =>
    present(now, { ...starts[start], source: "pasted", moves, remark, ...(fault && { fault: sentence(fault) }) }),
  );
  watchSolution();
}

onSubmit("replay-form", () => {
  act((now) => ({ ...rewound(now), playing: false }));
  reading.run(replayPasted, (message) => update((now) => fail(now, "replay", message)));
});

watch(
  (now) => [current(now).id, keyOf(shown(now).puzzle), shown(now).path],
  () => reading.abort(),
);

watch(
  ({ errors }) => [errors.replay ?? ""],
  (message) => {
    setText("replay-error", message);
    find("replay-text", HTMLElement).setAttribute("aria-invalid", String(message !== ""));
  },
);
