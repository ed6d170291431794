// Keeps the preview in step with the job: the frame on show at once, the rest after a pause.
import { byId } from "./dom.js";
import { formatOf } from "./formats.js";
import { asNumbers, filtered, isAside, isNote, isUnder } from "./job.js";
import { allowAskingForKey } from "./key.js";
import { drawnParts } from "./parts.js";
import { currentPlan, setPlan } from "./plan.js";
import { addFrame, clearPlayer, expectFrames, frameToShow } from "./player.js";
import { showProblem, showWarnings } from "./problem.js";
import { learnPrograms } from "./programs.js";
import { previewScale, reduced } from "./reduce.js";
import { Problem, inspect, laterWarnings, post } from "./service.js";
import { sheetGrid } from "./sheet.js";
import { amend, currentJob, work } from "./store.js";
import { checkIsWhole } from "./tabs.js";
import { framesOf } from "./zip-read.js";

/** @import { Job } from "./job.js" */

const PAUSE_MS = 200;
const RETRY_MS = 1000;
/** How long a first frame may go on once its job has changed, so that a drag shows pictures. */
const GRACE_MS = { least: 300, most: 2000 };

const preview = byId("preview", HTMLElement);
const stage = byId("stage", HTMLElement);
const retry = byId("retry", HTMLButtonElement);
const wholeSize = byId("whole-size", HTMLButtonElement);

let wanted = { tab: "", key: "" };
/** @type {{abort: AbortController, startedAt: number, hasPicture: boolean} | undefined} */
let running;
let lastFrameMs = 0;
let retryTimer = 0;
let wantsWholeSize = false;
/** Of the frames on show. */
let scale = 1;

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 */
function pause(ms, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal.addEventListener("abort", resolve);
  });
}

/**
 * @param {NonNullable<typeof running>} run
 * @param {() => boolean} isLatest
 */
async function draw(run, isLatest) {
  const [job, { signal }] = [currentJob(), run.abort];
  checkIsWhole(job);
  await learnPrograms(job, signal);
  signal.throwIfAborted();
  const whole = drawnParts(job);
  const plan = await inspect(whole, signal);
  const ownScale = wantsWholeSize ? 1 : previewScale(plan, stage);
  const parts = reduced(whole, plan, ownScale);
  const index = frameToShow(plan.frames);
  const still = await post("render", { ...parts, format: "png", range: [index, index] }, signal);
  const first = await still.blob();
  signal.throwIfAborted();
  [run.hasPicture, lastFrameMs, scale] = [true, performance.now() - run.startedAt, ownScale];
  expectFrames(plan);
  addFrame(index, first);
  setPlan(plan);
  showProblem();
  // One frame of many may be blank, say, without that being true of the job.
  showWarnings([...plan.warnings, ...(plan.frames > 1 ? [] : laterWarnings(still, plan.warnings))]);
  if (!isLatest()) return;
  if ((asNumbers(currentJob().range, 2)?.[0] ?? -1) >= plan.frames) amend({ range: undefined });
  if (plan.frames === 1) return;

  await pause(PAUSE_MS, signal);
  const reply = await post("render", { ...parts, format: "zip" }, signal);
  showWarnings([...plan.warnings, ...laterWarnings(reply, plan.warnings)]);
  let count = 0;
  for await (const png of framesOf(reply, plan.frames)) if (!signal.aborted) addFrame(count++, png);
}

/** @param {unknown} error */
function fail(error) {
  showWarnings([]);
  showProblem(error);
  const status = error instanceof Problem ? error.status : undefined;
  retry.hidden = status === undefined || (status >= 402 && status < 500);
  retry.textContent = status === 401 ? "Enter the key" : "Try again";
  if (error instanceof Problem && error.mayPass) retryTimer = window.setTimeout(refresh, RETRY_MS);
}

/** One drawing runs at a time, and changes made meanwhile are drawn together. */
async function drawUntilLatest() {
  preview.ariaBusy = "true";
  for (let drawn; drawn !== wanted; ) {
    const mine = (drawn = wanted);
    running = { abort: new AbortController(), startedAt: performance.now(), hasPicture: false };
    await draw(running, () => mine === wanted).catch((error) => mine === wanted && fail(error));
  }
  running = undefined;
  preview.ariaBusy = "false";
}

function refresh() {
  const isSameTab = wanted.tab === work.tab;
  wanted = { tab: work.tab, key: keyOf(currentJob()) };
  clearTimeout(retryTimer);
  if (!isSameTab) {
    clearPlayer();
    showProblem();
    showWarnings([]);
  }
  if (!running) return drawUntilLatest();
  const { abort, startedAt, hasPicture } = running;
  const grace = Math.min(GRACE_MS.least + 2 * lastFrameMs, GRACE_MS.most);
  if (hasPicture || !isSameTab) abort.abort();
  else setTimeout(() => abort.abort(), startedAt + grace - performance.now());
}

/** @param {Job} job */
function keyOf(job) {
  const isDrawn = (/** @type {string} */ path) =>
    !isAside(path) && !isNote(path) && !isUnder(path, "format", "output", "range");
  return JSON.stringify(filtered(job, isDrawn));
}

/** @param {Job} job */
function caption(job) {
  const plan = currentPlan();
  if (!plan) return "";
  const size = `${plan.width} × ${plan.height}`;
  if (formatOf(job) !== "sheet") return scale < 1 ? `${size}, previewed smaller` : size;
  const { columns, rows } = sheetGrid(job, plan.frames);
  return `${columns} across, ${rows} down, each ${size}`;
}

/** @param {Job} job */
export function showPreview(job) {
  if (wanted.tab !== work.tab || wanted.key !== keyOf(job)) {
    wantsWholeSize = false;
    refresh();
  }
  byId("caption", HTMLElement).textContent = caption(job);
  wholeSize.hidden = !currentPlan() || scale === 1;
}

retry.addEventListener("click", () => {
  allowAskingForKey();
  refresh();
});
wholeSize.addEventListener("click", () => {
  wantsWholeSize = true;
  refresh();
});
addEventListener("keygiven", refresh);
