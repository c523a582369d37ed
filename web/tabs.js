// The tabs, with the keys that the ARIA pattern gives them.

import { find } from "./dom.js";
import { choose } from "./model.js";
import { update, watch } from "./store.js";

const NAMES = ["solve", "setup", "review", "compare", "heuristic"];

/** @param {string} name */
function tab(name) {
  return find(`${name}-tab`, HTMLButtonElement);
}

/** @param {string} name */
function select(name) {
  update((state) => choose(state, { tab: name }));
}

watch(
  ({ settings }) => [NAMES.includes(settings.tab) ? settings.tab : NAMES[0]],
  (selected) => {
    for (const name of NAMES) {
      const panel = find(`${name}-panel`, HTMLElement);
      if (name !== selected && panel.contains(document.activeElement)) tab(selected).focus({ preventScroll: true });
      tab(name).setAttribute("aria-selected", String(name === selected));
      tab(name).tabIndex = name === selected ? 0 : -1;
      panel.hidden = name !== selected;
    }
  },
);

NAMES.forEach((name, index) => {
  /** @type {Record<string, number | undefined>} */
  const targets = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
  tab(name).addEventListener("click", () => {
    select(name);
    // Below the board on a phone, the tabs may be the last thing on the screen.
    if (tab(name).getBoundingClientRect().bottom > 0.7 * innerHeight) tab(name).scrollIntoView({ block: "center" });
  });
  tab(name).addEventListener("keydown", (event) => {
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = NAMES[(target + NAMES.length) % NAMES.length];
    select(next);
    tab(next).focus();
  });
});
