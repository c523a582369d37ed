// Numbers and messages as people read them.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}

/**
 * Exact below a million, and "12.3M" from there.
 * @param {number} count
 */
export function rounded(count) {
  return count < 1e6 ? grouped(count) : compact.format(count);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return `${grouped(Math.ceil(bytes / 1e6))} MB`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 0.9995) return `${seconds.toFixed(1)} s`;
  const [amount, unit] = seconds >= 0.0009995 ? [seconds * 1e3, "ms"] : [seconds * 1e6, "µs"];
  return `${amount.toFixed(amount < 9.95 ? 1 : 0)} ${unit}`;
}

/**
 * "12 moves", or "9 multi-tile moves".
 * @param {number} count
 * @param {import("./puzzle.js").Metric} metric
 */
export function inMoves(count, metric) {
  return counted(count, metric === "multi" ? "multi-tile move" : "move");
}

/**
 * Gives one of the engine's messages a capital and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}
