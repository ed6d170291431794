// Reading ZIPs: the directory of one that the user gave, and the daemon's frames as they arrive.
import { chunksOf } from "./service.js";

const LOCAL = { signature: 0x04034b50, size: 18, nameSize: 26, extraSize: 28, length: 30 };
const CENTRAL = { method: 10, size: 20, nameSize: 28, extraSize: 30, noteSize: 32, at: 42 };
const CENTRAL_LENGTH = 46;
const END = { signature: 0x06054b50, directorySize: 12, directoryAt: 16, length: 22 };
const LONGEST_COMMENT = 0xffff;
const DEFLATED = 8;

/** @param {Blob} blob */
const viewOf = async (blob) => new DataView(await blob.arrayBuffer());

/**
 * @param {Blob} bytes From the start of an entry.
 * @returns {Promise<{start: number, size: number} | undefined>} Where its content is.
 */
async function readLocalHeader(bytes) {
  if (bytes.size < LOCAL.length) return undefined;
  const header = await viewOf(bytes.slice(0, LOCAL.length));
  if (header.getUint32(0, true) !== LOCAL.signature) return undefined;
  const names = header.getUint16(LOCAL.nameSize, true) + header.getUint16(LOCAL.extraSize, true);
  return { start: LOCAL.length + names, size: header.getUint32(LOCAL.size, true) };
}

/**
 * The daemon's entries are stored, with their sizes up front.
 * @param {Response} reply
 * @param {number} count The frames, which come before the manifest.
 */
export async function* framesOf(reply, count) {
  let pending = new Blob();
  for await (const chunk of chunksOf(reply)) {
    pending = new Blob([pending, chunk]);
    for (; count > 0; count--) {
      const entry = await readLocalHeader(pending);
      if (!entry || entry.start + entry.size > pending.size) break;
      yield pending.slice(entry.start, entry.start + entry.size);
      pending = pending.slice(entry.start + entry.size);
    }
  }
}

/**
 * @param {Blob} bytes From the start of an entry.
 * @param {number} size
 * @param {boolean} isDeflated
 */
async function readOpening(bytes, size, isDeflated) {
  const start = (await readLocalHeader(bytes))?.start ?? 0;
  const packed = bytes.slice(start, start + size).stream();
  const stream = isDeflated ? packed.pipeThrough(new DecompressionStream("deflate-raw")) : packed;
  const reader = stream.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  return new TextDecoder().decode(value?.subarray(0, 200));
}

/**
 * @param {Blob} zip
 * @returns {Promise<{path: string, opening: () => Promise<string>}[]>} None if it is no ZIP.
 *   `opening` gives an entry's first characters.
 */
export async function entriesOf(zip) {
  const tail = await viewOf(zip.slice(-END.length - LONGEST_COMMENT));
  let end = tail.byteLength - END.length;
  while (end >= 0 && tail.getUint32(end, true) !== END.signature) end--;
  if (end < 0) return [];
  const start = tail.getUint32(end + END.directoryAt, true);
  const directory = await viewOf(
    zip.slice(start, start + tail.getUint32(end + END.directorySize, true)),
  );
  const entries = [];
  for (let at = 0; at + CENTRAL_LENGTH <= directory.byteLength; ) {
    const [method, nameSize, extraSize, noteSize] = [
      CENTRAL.method,
      CENTRAL.nameSize,
      CENTRAL.extraSize,
      CENTRAL.noteSize,
    ].map((field) => directory.getUint16(at + field, true));
    const [size, offset] = [CENTRAL.size, CENTRAL.at].map((f) => directory.getUint32(at + f, true));
    const name = directory.buffer.slice(at + CENTRAL_LENGTH, at + CENTRAL_LENGTH + nameSize);
    entries.push({
      path: new TextDecoder().decode(name).replaceAll("\\", "/"),
      opening: () => readOpening(zip.slice(offset), size, method === DEFLATED).catch(() => ""),
    });
    at += CENTRAL_LENGTH + nameSize + extraSize + noteSize;
  }
  return entries;
}
