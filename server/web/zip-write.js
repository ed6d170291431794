// Writes a ZIP of stored entries: of a dropped folder, or of a template with its files.

export const MOST_ENTRIES = 0xffff;
const VERSION = 20;
const UTF8_NAMES = 0x800;
const JANUARY_1980 = 0x21;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
  return ~crc;
}

/** @param {number[]} values */
const shorts = (...values) => values.flatMap((value) => [value & 0xff, (value >>> 8) & 0xff]);

/** @param {number[]} values */
const longs = (...values) => values.flatMap((value) => shorts(value, value >>> 16));

/** @param {Map<string, Blob>} files By path. */
export async function zipOf(files) {
  /** @type {BlobPart[]} */
  const body = [];
  const directory = [];
  let offset = 0;
  for (const [path, file] of files) {
    const name = new TextEncoder().encode(path);
    const content = new Uint8Array(await file.arrayBuffer());
    const fields = [
      ...shorts(VERSION, UTF8_NAMES, 0, 0, JANUARY_1980),
      ...longs(crc32(content), content.length, content.length),
      ...shorts(name.length, 0),
    ];
    const header = Uint8Array.of(...longs(0x04034b50), ...fields, ...name);
    const place = [...shorts(0, 0, 0), ...longs(0, offset)];
    directory.push(
      Uint8Array.of(...longs(0x02014b50), ...shorts(VERSION), ...fields, ...place, ...name),
    );
    body.push(header, content);
    offset += header.length + content.length;
  }
  const listing = new Blob(directory);
  const counts = shorts(0, 0, files.size, files.size);
  const end = Uint8Array.of(...longs(0x06054b50), ...counts, ...longs(listing.size, offset), 0, 0);
  return new Blob([...body, listing, end], { type: "application/zip" });
}
