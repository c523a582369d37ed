// A line of text and a bar that show how a request is getting on.

import { find } from "./dom.js";
import { grouped, megabytes, rounded } from "./words.js";

/** @import { Progress } from "./api.js" */

/**
 * @param {"build" | "search" | "review"} meter the prefix of the ids of its text and its bar
 * @param {Progress} progress
 * @param {number} [budget] in seconds
 */
export function showProgress(meter, progress, budget) {
  const bar = find(`${meter}-bar`, HTMLProgressElement);
  if (progress.phase === "building" && progress.bytes) bar.value = progress.done ?? 0;
  else if (progress.phase === "searching" && budget) bar.value = (progress.seconds ?? 0) / budget;
  else bar.removeAttribute("value");
  find(`${meter}-text`, HTMLElement).textContent = describeProgress(progress);
}

/** @param {Progress} progress */
export function describeProgress({ phase, bytes, done = 0, bound, best, generated = 0 }) {
  switch (phase) {
    case "queued":
      return "Waiting for other searches to end…";
    case "building":
      if (!bytes) return "Waiting for tables…";
      return `Building ${megabytes(bytes)} of tables, this once: ${Math.floor(100 * done)}%`;
    case "searching": {
      const known = [
        bound ? `At least ${grouped(bound)} moves` : "Searching",
        best && `best so far ${grouped(best.cost)}`,
      ];
      return [...known.filter(Boolean), `${rounded(generated)} boards explored`].join(" · ");
    }
  }
}
