// The way to the engine. The static site ships another file in this one's place.

/** Whether the engine is a server's. It only chooses the words of some messages. */
export const hasServer = true;

/**
 * As `fetch`, for a path such as "api/solve".
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export function request(path, init) {
  return fetch(path, init);
}
