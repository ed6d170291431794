// What there is to draw in a job's files, and the changes that give a job more files.
import { removing, under } from "./job.js";
import { kindOf, kindOfName, ofKind } from "./kinds.js";
import { notify } from "./store.js";
import { Upload } from "./upload.js";
import { entriesOf } from "./zip-read.js";

/** @import { Job } from "./job.js" */
/** @typedef {{key: string, path: string}} Subject What the job's `key` can be, as res://path. */

const MATERIAL = /^\W*\[gd_resource[^\]]*\btype="(Shader|Standard|ORM|CanvasItem|\w+Sky)Material/;
/** @type {Record<string, string>} */
const KEYS = { model: "mesh", scene: "scene", resource: "material", shader: "shader" };
/** @type {import("./kinds.js").Kind[]} */
const LOOSE = ["model", "scene", "resource", "shader", "include", "companion", "picture", "svg"];

/** @type {WeakMap<Upload, Subject[]>} */
const listings = new WeakMap();

/**
 * Where res:// is, as the daemon finds it.
 * @param {string[]} paths
 */
function rootOf(paths) {
  const projects = paths.filter((path) => /(^|\/)project\.godot$/.test(path));
  const [shallowest] = projects.sort((a, b) => a.split("/").length - b.split("/").length);
  if (shallowest) return shallowest.replace(/project\.godot$/, "");
  const top = /^[^/]+\//.exec(paths[0] ?? "")?.[0];
  return top && paths.every((path) => path.startsWith(top)) ? top : "";
}

/** @param {Upload} upload */
async function entriesIn(upload) {
  const blob = upload.blob ?? new Blob();
  if (kindOf(upload) !== "archive")
    return [{ path: upload.name, opening: () => blob.slice(0, 200).text() }];
  const entries = (await entriesOf(blob)).filter(({ path }) => !/__MACOSX|\.DS_Store$/.test(path));
  const root = rootOf(entries.map(({ path }) => path));
  return entries
    .filter(({ path }) => path.startsWith(root))
    .map((entry) => ({ ...entry, path: entry.path.slice(root.length) }))
    .filter(({ path }) => !/(^|\/)\./.test(path));
}

/** @param {Upload} upload */
async function list(upload) {
  const subjects = [];
  for (const { path, opening } of await entriesIn(upload)) {
    const key = KEYS[kindOfName(path) ?? ""];
    if (key && (key !== "material" || MATERIAL.test(await opening()))) subjects.push({ key, path });
  }
  listings.set(upload, subjects);
  return subjects;
}

/** @param {Subject[]} subjects Models come first, then scenes; and of each, the shallowest. */
function sorted(subjects) {
  const rank = (/** @type {Subject} */ { key }) => Object.values(KEYS).indexOf(key);
  const depth = (/** @type {Subject} */ { path }) => path.split("/").length;
  const compare = new Intl.Collator("en", { numeric: true }).compare;
  return subjects.sort(
    (a, b) => rank(a) - rank(b) || depth(a) - depth(b) || compare(a.path, b.path),
  );
}

/** @type {{lists: unknown[], subjects: Subject[]} | undefined} */
let last;

/**
 * Files that came back with a saved job are listed a moment later.
 * @param {Job} job
 */
export function subjectsOf(job) {
  const uploads = Object.values(under(job, "files")).filter((value) => value instanceof Upload);
  for (const upload of uploads.filter((each) => !listings.has(each))) {
    listings.set(upload, []);
    list(upload).then(notify);
  }
  const lists = uploads.map((upload) => listings.get(upload) ?? []);
  if (last?.lists.length !== lists.length || lists.some((each, at) => each !== last?.lists[at]))
    last = { lists, subjects: sorted(lists.flat()) };
  return last.subjects;
}

/**
 * A folder or a ZIP replaces the job's files. Loose files join them, unless those are an archive.
 * @param {Upload[]} uploads
 * @param {Job} job
 * @param {string[]} keys What the tab can draw.
 * @returns {Promise<import("./picker.js").Taken & {subject?: {key: string, value: unknown}}>}
 */
export async function addingFiles(uploads, job, keys) {
  const [archive] = ofKind(uploads, "archive");
  const used = archive ? [archive] : ofKind(uploads, ...LOOSE);
  const found = sorted((await Promise.all(used.map(list))).flat());
  const [first, ...others] = found.filter(({ key }) => keys.includes(key));
  const subject = first && { key: first.key, value: `res://${first.path}` };
  if (archive && subject)
    return { changes: { ...removing(job, "files"), files: archive }, used, subject };
  if (archive) {
    const what = keys.length > 1 ? "model, scene, material or shader" : "model";
    return { changes: {}, used, notes: [`${archive.name} has no ${what} in it.`] };
  }
  if (!subject && found.length) return { changes: {}, used: [] };
  if (!subject && used.length && "files" in job)
    return { changes: {}, used, notes: ["Put it in the folder or the ZIP, and give that again."] };
  const hasOwnFile = job.mesh instanceof Upload || Object.keys(under(job, "files")).length > 0;
  if (!subject && !hasOwnFile) return { changes: {}, used: [] };

  const only = first?.key === "mesh" && !others.length ? ofKind(used, "model")[0] : undefined;
  const named = used.filter((each) => each !== only).map((each) => [`files.${each.name}`, each]);
  return {
    changes: { files: undefined, ...Object.fromEntries(named) },
    used,
    subject: only ? { key: "mesh", value: only } : subject,
  };
}
