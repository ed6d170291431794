// The page's state: which tab is open, and each tab's job with its history. The controls, the
// preview, the command and the address all follow from it, and keep no part of it themselves.
import { filtered, isSame } from "./job.js";

/** @import { Job } from "./job.js" */
/** @typedef {{tab: string, jobs: Record<string, Job>}} Work */

const MOST_STEPS = 200;
const ONE_GESTURE_MS = 1000;

/** @type {Work} */
export const work = { tab: "", jobs: {} };

/** @type {Record<string, {past: Job[], future: Job[]}>} */
const histories = {};
/** @type {(() => void)[]} */
const listeners = [];
let lastGesture = { paths: "", at: 0 };

export const currentJob = () => work.jobs[work.tab];
const history = () => (histories[work.tab] ??= { past: [], future: [] });

/** @param {() => void} listener Called on each change, and when the daemon says more of a job. */
export function subscribe(listener) {
  listeners.push(listener);
}

export function notify() {
  for (const listener of listeners) listener();
}

/** @param {string} tab */
export function openTab(tab) {
  work.tab = tab;
  lastGesture.paths = "";
  notify();
}

/** @param {Job} changes An undefined value removes its part. */
const changed = (changes) =>
  filtered({ ...currentJob(), ...changes }, (_, value) => value !== undefined);

/**
 * One step of Undo.
 * @param {Job} job
 */
export function replaceJob(job) {
  if (!isSame(job, currentJob())) {
    history().past = [...history().past.slice(1 - MOST_STEPS), currentJob()];
    history().future = [];
    work.jobs[work.tab] = job;
  }
  lastGesture.paths = "";
  notify();
}

/**
 * One step of Undo.
 * @param {Job} changes
 */
export function change(changes) {
  replaceJob(changed(changes));
}

/**
 * No step of Undo, as for the frame on show.
 * @param {Job} changes
 */
export function amend(changes) {
  work.jobs[work.tab] = changed(changes);
  notify();
}

/**
 * For typing and dragging: changes to the same parts that follow closely are one step of Undo.
 * @param {Job} changes
 */
export function adjust(changes) {
  if (isSame(changed(changes), currentJob())) return;
  const gesture = { paths: Object.keys(changes).join(), at: performance.now() };
  const goesOn =
    gesture.paths === lastGesture.paths && gesture.at - lastGesture.at < ONE_GESTURE_MS;
  (goesOn ? amend : change)(changes);
  lastGesture = gesture;
}

/**
 * @param {Job[]} from
 * @param {Job[]} to
 */
function step(from, to) {
  const job = from.pop();
  if (!job) return;
  to.push(currentJob());
  work.jobs[work.tab] = job;
  lastGesture.paths = "";
  notify();
}

export const undo = () => step(history().past, history().future);
export const redo = () => step(history().future, history().past);
export const canUndo = () => history().past.length > 0;
export const canRedo = () => history().future.length > 0;
