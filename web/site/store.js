// The tables that the page holds for its workers, and their copies in the browser's storage.
//
// A table is a Blob with the bytes of its file, checksums and all, which the engine checks as it
// reads. Storage only spares the next visit a build, so its failures are ignored.

const DATABASE = "loyd-tables";
/** In version 1, the store `tables` has a `{table: Blob, built: number}` under each file name. */
const VERSION = 1;
const STORE = "tables";
/** Past this, the tables that were built first are dropped. */
const MOST_BYTES = 1.2e9;
/** Storage that has not answered by then is not waited for. */
const PATIENCE_MS = 700;

/** @typedef {{table: Blob, built: number}} Entry */

/** @type {Map<string, Entry>} */
const entries = new Map();
/**
 * When each table that was dropped here had been built, since storage may refuse to drop it too.
 * @type {Map<string, number>}
 */
const dropped = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Promise<unknown>} */
let writing = Promise.resolve();
const otherTabs = new BroadcastChannel(DATABASE);
otherTabs.onmessage = refresh;

function open() {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      // A later version, or the user's clearing of the site's data, must not have to wait.
      opening.result.onversionchange = opening.result.onclose = () => {
        opening.result.close();
        database = undefined;
      };
      resolve(opening.result);
    };
  });
  return database;
}

/**
 * Runs a transaction, which takes effect whole or not at all.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: IDBObjectStore) => T} work
 * @returns {Promise<T | undefined>} nothing if it failed
 */
async function transact(mode, work) {
  try {
    const transaction = (await open()).transaction(STORE, mode);
    // Firefox would report an error that nobody has heard as an uncaught one.
    transaction.onerror = (event) => {
      event.preventDefault();
      transaction.abort();
    };
    const result = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return result;
  } catch {
    return undefined;
  }
}

/** Takes up what storage holds. Its Blobs lie on disk, so they replace those in memory. */
async function readAll() {
  const found = await transact("readonly", (tables) => ({ names: tables.getAllKeys(), values: tables.getAll() }));
  found?.names.result.forEach((key, number) => {
    const [name, entry] = [String(key), found.values.result[number]];
    const isSound = entry?.table instanceof Blob && Number.isFinite(entry.built);
    const isOlder = entries.has(name) && entry?.built !== entries.get(name)?.built;
    if (isSound && !isOlder && entry.built !== dropped.get(name)) entries.set(name, entry);
  });
}

/** @param {Promise<unknown>} work */
function patiently(work, milliseconds = PATIENCE_MS) {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}

/** Learns of tables that an earlier visit or another tab has stored. */
export function refresh() {
  return patiently(readAll());
}

/** Waits, for a while, until storage has taken or refused what it was given. */
export function settled() {
  return patiently(writing, 30_000);
}

export function held() {
  return new Map([...entries].map(([name, { table }]) => [name, table]));
}

/**
 * @param {string} name
 * @param {Blob} table
 */
export function add(name, table) {
  const entry = { table, built: Date.now() };
  entries.set(name, entry);
  let bytes = 0;
  for (const [other, each] of [...entries].sort(([, a], [, b]) => b.built - a.built)) {
    bytes += each.table.size;
    if (bytes > MOST_BYTES) drop(other);
  }
  const stored = transact("readwrite", (tables) => tables.put(entry, name)).then(async (isStored) => {
    if (!isStored) return;
    otherTabs.postMessage(null);
    await readAll();
  });
  writing = Promise.all([writing, stored]);
}

/**
 * Drops the table that an error of the engine names, and returns that name.
 * @param {string} damage
 */
export function dropDamaged(damage) {
  const [name = ""] = /\S+\.pdb/.exec(damage) ?? [];
  drop(name);
  return name;
}

/** @param {string} name */
function drop(name) {
  const entry = entries.get(name);
  if (!entry) return;
  dropped.set(name, entry.built);
  entries.delete(name);
  transact("readwrite", (tables) => tables.delete(name));
}
