// The tabs, by the name that the address and the downloads have. main.js adds them.
import { filtered, isAside, uploadsOf } from "./job.js";
import { Invitation } from "./service.js";
import { work } from "./store.js";

/** @import { Job } from "./job.js" */

/**
 * @typedef {object} Tab
 * @property {string} title
 * @property {Job} start
 * @property {import("./layout.js").Control} panel
 * @property {RegExp} [implies] Paths that its panel stands for without a control.
 * @property {(job: Job) => string} [lacks] Asks for what the job cannot be drawn without.
 * @property {import("./picker.js").Taker} take For files dropped anywhere.
 * @property {string} takes Says what those may be.
 */

/** @type {Record<string, Tab>} */
export const TABS = {};

/**
 * @param {Job} job
 * @param {string} [tab]
 * @returns {string} Empty if nothing is.
 */
export function whatIsLacking(job, tab = work.tab) {
  const lost = uploadsOf(filtered(job, (path) => !isAside(path))).filter(({ blob }) => !blob);
  if (!lost.length) return TABS[tab].lacks?.(job) ?? "";
  const names = [...new Set(lost.map(({ name }) => name))].join(", ");
  return `Files stay in the browser that was given them. Drop ${names} here to go on.`;
}

/** @param {Job} job */
export function checkIsWhole(job) {
  const lacking = whatIsLacking(job);
  if (lacking) throw new Invitation(lacking);
}
