// Makes uploads of the files and folders that were chosen or dropped. A folder becomes one ZIP.
import { Upload } from "./upload.js";
import { MOST_ENTRIES, zipOf } from "./zip-write.js";

/** Large, and never drawn. */
const UNREAD = /\.(blend1?|psd|kra|xcf|ogg|wav|mp3|ogv|mp4|exe|pck)$/;
const HIDDEN = "*/.*";
const MOST_BYTES = 512e6;

/**
 * @param {string} name
 * @param {Blob[]} files
 */
function checkSize(name, files) {
  if (files.length > MOST_ENTRIES || files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    throw new Error(`${name} is too large: the playground takes 512 MB, in 65,535 files.`);
}

/**
 * @param {string} name
 * @param {[string, File][]} files By a path that starts with the folder's name.
 */
async function uploadOfFolder(name, files) {
  const shown = files.filter(([path]) => !path.includes("/."));
  const endings = new Set(shown.flatMap(([path]) => UNREAD.exec(path)?.[0] ?? []));
  const kept = new Map(shown.filter(([path]) => !UNREAD.test(path)));
  checkSize(name, [...kept.values()]);
  return Upload.of(name, await zipOf(kept), [HIDDEN, ...[...endings].map((end) => `*${end}`)]);
}

/** @param {File} file */
function uploadOfFile(file) {
  checkSize(file.name, [file]);
  return Upload.of(file.name, file);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesBelow(entry) {
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise(leaf.file.bind(leaf))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (!batch.length) return files.flat();
    for (const child of batch) if (!child.name.startsWith(".")) files.push(await filesBelow(child));
  }
}

/** @param {DataTransfer} transfer It can be read only during its event. */
export function uploadsOfTransfer(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const uploads = items.map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [await uploadOfFolder(entry.name, await filesBelow(entry))];
    return file ? [await uploadOfFile(file)] : [];
  });
  return Promise.all(uploads).then((lists) => lists.flat());
}

/** @param {File[]} files Of a file input, which may be for a folder. */
export async function uploadsOfInput(files) {
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  if (!folder) return Promise.all(files.map(uploadOfFile));
  /** @type {[string, File][]} */
  const byPath = files.map((file) => [file.webkitRelativePath, file]);
  return [await uploadOfFolder(folder, byPath)];
}
