// What a given file is, by its name, and what to say of one that the daemon cannot read.

/** @typedef {keyof typeof KINDS} Kind */

const KINDS = {
  picture: "png jpg jpeg jfif webp gif apng bmp tif tiff tga hdr exr",
  svg: "svg",
  strokes: "json ndjson txt base30",
  font: "ttf otf ttc woff woff2",
  model: "glb gltf fbx dae obj 3mf ply stl",
  scene: "tscn",
  resource: "tres",
  shader: "gdshader",
  include: "gdshaderinc",
  companion: "mtl bin import uid godot gd",
  archive: "zip",
};

/** @type {Record<Kind, string>} */
const WORDS = {
  picture: "a picture",
  svg: "an SVG",
  strokes: "text or pen data",
  font: "a font",
  model: "a model",
  scene: "a Godot scene",
  resource: "a Godot resource",
  shader: "a shader",
  include: "a shader's include",
  companion: "a file that goes with a model or a project",
  archive: "a folder or a ZIP",
};

const CURES = {
  "blend max ma mb c4d skp usd usdz usdc 3ds step stp": "export it as glTF (.glb), and drop that",
  "heic heif avif psd pdf xcf kra": "save it as PNG or JPEG, and drop that",
  "res scn material mesh": "in Godot, save it as .tres or .tscn",
  "rar 7z tar gz tgz": "drop the folder itself, or a ZIP of it",
};

/**
 * @param {string} list
 * @param {string} name
 */
const isListed = (list, name) => list.split(" ").some((e) => name.toLowerCase().endsWith(`.${e}`));

/** @param {string} name */
export function kindOfName(name) {
  const found = Object.entries(KINDS).find(([, list]) => isListed(list, name));
  return /** @type {Kind | undefined} */ (found?.[0]);
}

/** @param {import("./upload.js").Upload} upload */
export const kindOf = (upload) => (upload.leftOut ? "archive" : kindOfName(upload.name));

/**
 * @param {import("./upload.js").Upload[]} uploads
 * @param {Kind[]} kinds
 */
export function ofKind(uploads, ...kinds) {
  return uploads.filter((upload) => kinds.some((kind) => kind === kindOf(upload)));
}

/** @param {Kind[]} kinds For a file input. */
export const accepting = (kinds) =>
  kinds.flatMap((kind) => KINDS[kind].split(" ").map((ending) => `.${ending}`)).join();

/**
 * @param {import("./upload.js").Upload} upload
 * @param {string} takes What the place where it was given does take.
 */
export function refusal(upload, takes) {
  const kind = kindOf(upload);
  const cure = Object.entries(CURES).find(([list]) => isListed(list, upload.name))?.[1];
  if (cure) return `${upload.name} cannot be read: ${cure}.`;
  return `${upload.name} is ${kind ? WORDS[kind] : "of an unknown kind"}, and was not used. ${takes}`;
}

/** @param {string} text */
export const isBase30 = (text) => /^\s*(data:)?image\/jsignature;base30,/.test(text);
