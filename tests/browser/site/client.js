// Calls the API from inside a page of either form, through the page's own transport.

/** Runs in the page. It defines `ask`, which gives the last line of a reply with the progress before it. */
export async function installClient() {
  const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
  const { request } = await import(new URL("transport.js", main.src).href);
  /** @type {(name: string, body: object, watch?: {signal?: AbortSignal, onProgress?: Function}) => Promise<object>} */
  const ask = async (name, body, { signal, onProgress } = {}) => {
    const headers = { accept: "application/x-ndjson" };
    const response = await request(`api/${name}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const progress = [];
    for (let unread = ""; ; ) {
      const lines = (unread + (await reader.read()).value).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines.map((text) => JSON.parse(text))) {
        if (!line.progress) return { ...line, progress };
        progress.push(line.progress);
        onProgress?.(line.progress);
      }
    }
  };
  Object.assign(globalThis, { ask, request });
}

/** Runs in the page. The size of each stored table, by name. */
export async function storedTables() {
  /** @type {(request: IDBRequest) => Promise<any>} */
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  if (!(await indexedDB.databases()).some(({ name }) => name === "loyd-tables")) return {};
  const database = await result(indexedDB.open("loyd-tables"));
  const tables = database.transaction("tables").objectStore("tables");
  const [names, entries] = await Promise.all([result(tables.getAllKeys()), result(tables.getAll())]);
  database.close();
  return Object.fromEntries(names.map((/** @type {string} */ name, /** @type {number} */ n) => [name, entries[n].table?.size]));
}
