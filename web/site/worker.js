// One instance of the engine, off the page's thread. It answers one request at a time.
//
// This is a classic script with no imports, so that the page can start it from a copy in memory.

"use strict";

/** @import { Answer, FromWorker, Order, ToWorker } from "./protocol.js" */

/** The roles of `Role` in bindings/wasm, by number. */
const ROLES = ["desk", "search", "build"];
/** A table is read in pieces of this size, so that it is never in memory twice. */
const PIECE_BYTES = 4 << 20;

/** @type {{memory: WebAssembly.Memory, answer: (...lengths: number[]) => unknown}} */
let engine;
let memoryAllowed = 0;
/** @type {Blob[]} */
let draft = [];
/**
 * The request, with its name and body as `bytes`, and what has become of it.
 * @type {Order & {bytes: Uint8Array[], isCancelled?: boolean, isDeferred?: boolean, answer?: Answer, panic?: string}}
 */
let current;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/**
 * Addresses arrive as signed numbers, and memory may have grown since the last call.
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length >>> 0);
/** @type {(address: number, length: number) => string} */
const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

/** @type {(name: number, nameLength: number, into: number, length: number) => boolean} */
function readTable(name, nameLength, into, length) {
  const [table, bytes] = [current.tables.get(textAt(name, nameLength)), bytesAt(into, length)];
  if (!table) return false;
  try {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      bytes.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(table.slice(at, at + PIECE_BYTES))), at);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * What src/host/browser/imports.rs asks for.
 * @type {Record<string, (...numbers: number[]) => unknown>}
 */
const host = {
  milliseconds: () => performance.now(),
  random: () => crypto.getRandomValues(new Uint32Array(1))[0],
  memory_allowed: () => memoryAllowed,
  take_turn() {
    if (current.mayBuild) tell({ type: "turn", isHeld: true });
    else current.isDeferred = current.isCancelled = true;
    return current.mayBuild;
  },
  end_turn: () => tell({ type: "turn", isHeld: false }),
  table_length: (name, length) => current.tables.get(textAt(name, length))?.size ?? -1,
  read_table: readTable,
  append_to_draft: (bytes, length) => draft.push(new Blob([bytesAt(bytes, length)])),
  publish_draft(address, length) {
    const [name, table] = [textAt(address, length), new Blob(draft)];
    current.tables.set(name, table);
    tell({ type: "table", name, table });
  },
  discard_draft: () => (draft = []),
};

/** @type {(text: number, length: number) => boolean} */
function progress(text, length) {
  tell({ type: "progress", progress: JSON.parse(textAt(text, length)) });
  return current.isCancelled ?? false;
}

/**
 * The same, after letting waiting messages in, of which one may be a cancel.
 * @type {(text: number, length: number) => Promise<boolean>}
 */
async function progressAndListen(text, length) {
  // Timers are slowed in a hidden tab, and messages are not.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  return progress(text, length);
}

/**
 * Where the browser cannot suspend WebAssembly, a running engine hears nothing, and the page ends
 * this worker to stop it.
 * @type {{Suspending?: new (call: Function) => Function, promising?: <F>(call: F) => F}}
 */
const { Suspending, promising } = /** @type {object} */ (WebAssembly);

/**
 * What bindings/wasm asks for.
 * @type {Record<string, (...numbers: number[]) => unknown>}
 */
const worker = {
  read_request: (...addresses) => current.bytes.forEach((bytes, n) => bytesAt(addresses[n], bytes.length).set(bytes)),
  reply: (text, length) => (current.answer = JSON.parse(textAt(text, length))),
  panicked: (text, length) => (current.panic = textAt(text, length)),
};

/** @param {WebAssembly.Module} module */
function start(module) {
  const imports = { host, worker: { ...worker, progress: Suspending ? new Suspending(progressAndListen) : progress } };
  const { memory, answer } = /** @type {typeof engine} */ (new WebAssembly.Instance(module, imports).exports);
  engine = { memory, answer: promising?.(answer) ?? answer };
}

/** @param {Order} order */
async function run(order) {
  current = { ...order, bytes: [order.name, order.body].map((text) => new TextEncoder().encode(text)) };
  await engine.answer(ROLES.indexOf(order.role), ...current.bytes.map((bytes) => bytes.length));
  tell({ type: "answer", answer: current.isDeferred ? { later: true } : (current.answer ?? {}) });
}

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.type === "start") {
      memoryAllowed = data.memoryAllowed;
      start(data.module);
    } else if (data.type === "cancel") {
      current.isCancelled = true;
    } else {
      await run(data.order);
    }
  } catch (error) {
    // Rust's only trap without a panic is the one for a failed allocation.
    const isTrap = error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message);
    tell({ type: "failure", cause: current?.panic ?? (isTrap ? "it ran out of memory" : String(error)) });
  }
};
