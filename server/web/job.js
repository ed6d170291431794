// A job, as the parts of the form that the daemon takes: values under dotted paths.
import { Upload } from "./upload.js";

/**
 * A value is JSON or an Upload. Two kinds of key are the page's own, and are never sent: one whose
 * last word starts with $ is a note, such as a template's name; one that starts with ~ holds what
 * was set aside, such as the typed name while the pad is in use.
 * @typedef {Record<string, unknown>} Job
 */

/** @param {string} path */
export const isAside = (path) => path.startsWith("~");

/** @param {string} path */
export const isNote = (path) => /^(layers\.\d+\.)?\$/.test(path);

/**
 * @param {string} path
 * @param {string[]} roots
 */
export const isUnder = (path, ...roots) =>
  roots.some((root) => path === root || path.startsWith(`${root}.`));

/**
 * @param {Job} job
 * @param {(path: string, value: unknown) => boolean} isKept
 * @returns {Job}
 */
export function filtered(job, isKept) {
  return Object.fromEntries(Object.entries(job).filter(([path, value]) => isKept(path, value)));
}

/**
 * @param {Job} job
 * @param {string[]} roots
 */
export const under = (job, ...roots) => filtered(job, (path) => isUnder(path, ...roots));

/**
 * The changes that take all under `roots` out of the job.
 * @param {Job} job
 * @param {string[]} roots
 * @returns {Job}
 */
export function removing(job, ...roots) {
  return Object.fromEntries(Object.keys(under(job, ...roots)).map((path) => [path, undefined]));
}

/**
 * @param {string} prefix
 * @param {Job} job
 * @returns {Job}
 */
export function prefixed(prefix, job) {
  return Object.fromEntries(Object.entries(job).map(([path, value]) => [prefix + path, value]));
}

/**
 * @param {string} prefix
 * @param {Job} job
 * @returns {Job} The parts that have the prefix, without it.
 */
export function within(prefix, job) {
  const inner = Object.entries(job).filter(([path]) => path.startsWith(prefix));
  return Object.fromEntries(inner.map(([path, value]) => [path.slice(prefix.length), value]));
}

/**
 * @param {Job} job
 * @returns {string[]} "layers.0." and so on.
 */
export function layerPrefixes(job) {
  const found = Object.keys(job).flatMap((path) => /^layers\.\d{1,3}\./.exec(path) ?? []);
  return [...new Set(found)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** @param {Job} job */
export const layersOf = (job) => layerPrefixes(job).map((prefix) => within(prefix, job));

/**
 * The changes that give the job these layers in place of its own.
 * @param {Job} job
 * @param {Job[]} layers
 * @returns {Job}
 */
export function relayering(job, layers) {
  const placed = layers.map((layer, index) => prefixed(`layers.${index}.`, layer));
  return Object.assign(removing(job, "layers"), ...placed);
}

/** @param {Job} job */
export const uploadsOf = (job) => Object.values(job).filter((value) => value instanceof Upload);

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const isSame = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {unknown} value
 * @param {number} count
 * @returns {number[] | undefined} The value, if it is that many numbers.
 */
export function asNumbers(value, count) {
  const fits = Array.isArray(value) && value.length === count && value.every(Number.isFinite);
  return fits ? value : undefined;
}

/**
 * @param {string} text JSON, or else itself.
 * @returns {unknown}
 */
export function parseValue(text) {
  try {
    return JSON.parse(text, Upload.revive);
  } catch {
    return text;
  }
}

/**
 * The shortest text that parseValue reads back.
 * @param {unknown} value
 */
export function formatValue(value) {
  return typeof value === "string" && parseValue(value) === value ? value : JSON.stringify(value);
}

/**
 * As a part of a form, which the daemon reads as the type of its path.
 * @param {unknown} value
 */
export const partText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
