// Files' bytes in the browser's IndexedDB. Where that fails, as when the disk is full, a file
// lasts until the page is closed, and is then asked for again.

const TABLE = "files";
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const opening = indexedDB.open("inkshade");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(TABLE).createIndex("usedAt", "usedAt");
  const database = await resultOf(opening);
  const table = database.transaction(TABLE, "readwrite").objectStore(TABLE);
  const longUnused = IDBKeyRange.upperBound(Date.now() - KEPT_FOR_MS);
  for (const id of await resultOf(table.index("usedAt").getAllKeys(longUnused))) table.delete(id);
  return database;
}

const opened = open().catch(() => undefined);

/**
 * @param {string} id
 * @param {Blob} blob
 */
export async function keepBlob(id, blob) {
  const transaction = (await opened)?.transaction(TABLE, "readwrite");
  if (!transaction) return;
  transaction.objectStore(TABLE).put({ blob, usedAt: Date.now() }, id);
  await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
}

/**
 * @param {string} id
 * @returns {Promise<Blob | undefined>}
 */
export async function recallBlob(id) {
  const request = (await opened)?.transaction(TABLE).objectStore(TABLE).get(id);
  const stored = request && (await resultOf(request).catch(() => undefined));
  if (!stored) return undefined;
  // A copy in memory outlives the record, which is now replaced to mark its use.
  const blob = new Blob([await stored.blob.arrayBuffer()], { type: stored.blob.type });
  await keepBlob(id, blob);
  return blob;
}
