// Calls to the daemon. api/openapi.json describes its replies.
import { partText } from "./job.js";
import { askForKey, keyHeaders } from "./key.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */

/**
 * @typedef {object} Uniform
 * @property {string} name
 * @property {string} type
 * @property {number} [length]
 * @property {string} [description]
 * @property {string} [group]
 * @property {unknown} default
 * @property {{source_color?: true, range?: Range, enum?: {name: string, value: number}[]}} hints
 *
 * @typedef {{min: number, max: number, step?: number}} Range
 * @typedef {{name: string, type?: string, duration?: number}} Listed
 *
 * @typedef {object} Inspection
 * @property {number} width
 * @property {number} height
 * @property {number} frames
 * @property {number} fps
 * @property {"canvas_item" | "spatial" | "sky"} [shader_type]
 * @property {Uniform[]} [uniforms]
 * @property {Listed[]} [textures]
 * @property {Listed[]} [materials]
 * @property {Listed[]} [animations]
 * @property {Listed[]} [nodes]
 * @property {{position: number[], target: number[]}} [camera]
 * @property {string[]} warnings
 */

/** Not a fault: the job waits for something that the user has yet to give. */
export class Invitation extends Error {}

/** A refusal, or with status 0 a broken connection. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{detail: string, field?: string, file?: string, line?: number}} reply
   */
  constructor(status, { detail, field, file, line }) {
    super(detail);
    this.status = status;
    this.field = field;
    this.file = file;
    this.line = line;
  }

  /** Whether the same job may be drawn a moment later. */
  get mayPass() {
    return [502, 503].includes(this.status);
  }
}

/**
 * fetch says no more of a lost connection than TypeError.
 * @param {unknown} error
 * @returns {never}
 */
function failed(error) {
  if (!(error instanceof TypeError)) throw error;
  throw new Problem(0, {
    detail:
      "The connection broke: the daemon has stopped, the job ran past its deadline, " +
      "or its files are more than the daemon takes.",
  });
}

/**
 * Relative to the page, so that a proxy may serve both under any path.
 * @param {string} route
 */
export const routeUrl = (route) => new URL(`v1/${route}`, location.href).href;

/**
 * A part's name cannot hold = for curl, nor a quote or a line break for a browser.
 * @param {string} path
 */
export const partName = (path) => path.replace(/[="\r\n]/g, "_");

/** @param {Job} parts */
function formOf(parts) {
  const form = new FormData();
  for (const [path, value] of Object.entries(parts)) {
    if (value instanceof Upload) form.append(partName(path), value.blob ?? new Blob(), value.name);
    else form.append(partName(path), partText(value));
  }
  return form;
}

/**
 * @param {"render" | "inspect"} route
 * @param {Job} parts
 * @param {AbortSignal} signal
 * @returns {Promise<Response>}
 */
export async function post(route, parts, signal) {
  const request = { method: "POST", body: formOf(parts), signal, headers: keyHeaders() };
  const reply = await fetch(routeUrl(route), request).catch(failed);
  if (reply.ok) return reply;
  if (reply.status === 401) {
    if (await askForKey()) return post(route, parts, signal);
    throw new Problem(401, { detail: "This server draws nothing without its API key." });
  }
  const isProblem = reply.headers.get("Content-Type") === "application/problem+json";
  throw new Problem(
    reply.status,
    isProblem ? await reply.json() : { detail: `The server said ${reply.status}.` },
  );
}

/**
 * @param {Job} parts
 * @param {AbortSignal} signal
 * @returns {Promise<Inspection>}
 */
export async function inspect(parts, signal) {
  return (await post("inspect", parts, signal)).json().catch(failed);
}

/** @param {Response} reply */
export async function* chunksOf(reply) {
  const reader = reply.body?.getReader();
  for (let chunk; (chunk = (await reader?.read().catch(failed))?.value); ) yield chunk;
}

/**
 * What only the drawing found. A browser joins the headers with commas, which warnings hold too, so
 * the known ones are taken out and the rest stays whole.
 * @param {Response} reply
 * @param {string[]} known
 */
export function laterWarnings(reply, known) {
  let rest = reply.headers.get("Inkshade-Warning") ?? "";
  for (const text of known) rest = rest.replace(text.replace(/[^ -~]+/g, encodeURIComponent), "");
  rest = rest.replace(/there are more warnings; .*$/, "").replace(/^[, ]+|[, ]+$/g, "");
  return rest ? [rest] : [];
}
