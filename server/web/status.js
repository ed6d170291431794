// The line under the Download button. It is about one job, and goes when that does.
import { byId } from "./dom.js";
import { currentJob, subscribe } from "./store.js";

const line = byId("status", HTMLElement);

/** @type {import("./job.js").Job | undefined} */
let about;

/**
 * @param {string} text
 * @param {boolean} [isFailure]
 */
export function say(text, isFailure = false) {
  about = currentJob();
  Object.assign(line, { textContent: text, className: isFailure ? "failed" : "" });
}

subscribe(() => currentJob() === about || say(""));
