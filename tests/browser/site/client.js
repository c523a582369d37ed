// Functions that run inside a page of either form.

/** Defines the page's own `request`, and `ask`, which gives a reply's last line with the progress before it. */
export async function installClient() {
  const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[src$='main.js']"));
  const { request } = await import(new URL("transport.js", main.src).href);
  /** @type {(name: string, body: object, watch?: {signal?: AbortSignal, onProgress?: Function}) => Promise<object>} */
  const ask = async (name, body, { signal, onProgress } = {}) => {
    const headers = { accept: "application/x-ndjson" };
    const response = await request(`api/${name}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const progress = [];
    for (let unread = ""; ; ) {
      const { value, done } = await reader.read();
      if (done) throw new Error("the reply has no last line");
      const lines = (unread + value).split("\n");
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

/** @returns {Promise<{name: string, bytes: number, built: number}[]>} */
export async function storedTables() {
  /** @type {(request: IDBRequest) => Promise<any>} */
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  if (!(await indexedDB.databases()).some(({ name }) => name === "loyd-tables")) return [];
  const database = await result(indexedDB.open("loyd-tables"));
  const tables = database.transaction("tables").objectStore("tables");
  /** @type {[string[], {table?: Blob, built: number}[]]} */
  const [names, entries] = await Promise.all([result(tables.getAllKeys()), result(tables.getAll())]);
  database.close();
  return names.map((name, number) => ({ name, bytes: entries[number].table?.size ?? 0, built: entries[number].built }));
}
