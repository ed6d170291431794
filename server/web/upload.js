// A file that the user gave. Its bytes are copied at once, so that a later change on disk cannot
// part the preview from the download, and they stay in this browser for the next visit.
import { keepBlob, recallBlob } from "./file-store.js";

/** @type {Map<string, Upload>} Those that saved jobs name, by id. */
const revived = new Map();

export class Upload {
  /** @type {Blob | undefined} Unset if the job came from another browser. */
  blob;

  /**
   * @param {string} name
   * @param {string} id
   * @param {string[]} [leftOut] Only for a folder, held as a ZIP: patterns of what that lacks.
   */
  constructor(name, id, leftOut) {
    this.name = name;
    this.id = id;
    this.leftOut = leftOut;
  }

  /**
   * @param {string} name
   * @param {Blob} content
   * @param {string[]} [leftOut]
   */
  static async of(name, content, leftOut) {
    const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
    const upload = new Upload(name, id, leftOut);
    upload.blob = new Blob([await content.arrayBuffer()], { type: content.type });
    await keepBlob(id, upload.blob);
    revived.set(id, upload);
    return upload;
  }

  /**
   * For JSON.parse. The bytes come with recallAll.
   * @param {string} _key
   * @param {any} value
   */
  static revive(_key, value) {
    if (typeof value?.file !== "string" || typeof value.id !== "string") return value;
    const leftOut = Array.isArray(value.leftOut) ? value.leftOut.map(String) : undefined;
    if (!revived.has(value.id)) revived.set(value.id, new Upload(value.file, value.id, leftOut));
    return revived.get(value.id);
  }

  static async recallAll() {
    for (const upload of revived.values()) upload.blob ??= await recallBlob(upload.id);
  }

  toJSON() {
    return { file: this.name, id: this.id, leftOut: this.leftOut };
  }
}
