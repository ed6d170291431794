// Plays and scrubs frames, which may still be arriving. They stay compressed until they are shown.
import { byId } from "./dom.js";
import { FORMATS, formatOf, isStill } from "./formats.js";
import { asNumbers, isSame } from "./job.js";
import { sheetGrid, startSheet } from "./sheet.js";
import { amend, currentJob } from "./store.js";

/** @import { Job } from "./job.js" */
/** @typedef {{frames: number, fps: number, width: number, height: number}} Sequence */

const canvas = byId("picture", HTMLCanvasElement);
const holder = byId("frame", HTMLElement);
const transport = byId("transport", HTMLElement);
const button = byId("play", HTMLButtonElement);
const scrub = byId("scrub", HTMLInputElement);
const position = byId("position", HTMLElement);

/** @type {Sequence} */
let sequence = { frames: 0, fps: 1, width: 0, height: 0 };
/** @type {(Blob | undefined)[]} */
let frames = [];
/** For an animation. A still format stands on its frame unless Play is pressed. */
let wantsToPlay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
let isPlaying = false;
let wasStill = false;
let wake = () => {};
/** When the frame on show came on, in the page's milliseconds. */
let shownAt = 0;
/** @type {Blob | undefined} */
let shown;
/** @type {{grid: unknown, of: unknown, drawn: Set<number>, draw: ReturnType<startSheet>} | undefined} */
let sheet;

/** @param {Job} job */
const stillFrame = (job) => asNumbers(job.range, 2)?.[0] ?? -1;

/**
 * A sequence of another length starts at its end, where handwriting is whole.
 * @param {number} count
 */
export function frameToShow(count) {
  const sameFrame = count === frames.length ? scrub.valueAsNumber : -1;
  const index = isStill(currentJob()) && !isPlaying ? stillFrame(currentJob()) : sameFrame;
  return index >= 0 && index < count ? index : count - 1;
}

/**
 * Forgets the frames, but not the picture, which stays until there is another.
 * @param {Sequence} next
 */
export function expectFrames(next) {
  const index = frameToShow(next.frames);
  sequence = next;
  frames = new Array(next.frames);
  scrub.max = String(next.frames - 1);
  scrub.valueAsNumber = index;
  showPlayer(currentJob());
}

export function clearPlayer() {
  frames = [];
  shown = sheet = undefined;
  holder.hidden = transport.hidden = true;
}

/**
 * @param {number} index
 * @param {Blob} png
 */
export function addFrame(index, png) {
  frames[index] ??= png;
}

/** Where all is written, so that what is being laid out can be seen. */
export function skipToEnd() {
  if (!isPlaying) return;
  scrub.valueAsNumber = frames.length - 1;
  shownAt = performance.now();
}

/** @param {Job} job */
export function showPlayer(job) {
  if (isStill(job) !== wasStill || !isStill(job)) isPlaying = wantsToPlay && !isStill(job);
  wasStill = isStill(job);
  if (frames.length) scrub.valueAsNumber = frameToShow(frames.length);
  button.ariaPressed = String(isPlaying);
  transport.hidden = frames.length < 2 || formatOf(job) === "sheet";
  showWhetherBehind();
  wake();
}

/**
 * The frame that is stopped on is the one that a still format gives.
 * @param {boolean} playing
 */
function setPlaying(playing) {
  isPlaying = playing;
  const index = scrub.valueAsNumber;
  if (isStill(currentJob()))
    return amend({ range: playing || index === frames.length - 1 ? undefined : [index, index] });
  wantsToPlay = playing;
  showPlayer(currentJob());
}

/** @param {{width: number, height: number}} size At most, on the screen. */
function fitHolder({ width, height }) {
  holder.style.setProperty("--width", `${width}px`);
  holder.style.setProperty("--aspect", String(width / height));
  holder.hidden = false;
}

async function drawFrame() {
  const [index, all] = [scrub.valueAsNumber, frames];
  const png = all[index];
  if (!png || png === shown) return;
  const bitmap = await createImageBitmap(png);
  if (frames.length) {
    [shown, sheet] = [png, undefined];
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    fitHolder(sequence);
    position.textContent = `${index + 1} / ${all.length}`;
  }
  bitmap.close();
}

async function drawSheet() {
  const grid = sheetGrid(currentJob(), frames.length);
  if (sheet?.of !== frames || !isSame(sheet.grid, grid)) {
    const draw = startSheet(canvas, grid, sequence);
    [shown, sheet] = [undefined, { grid, of: frames, drawn: new Set(), draw }];
    fitHolder(canvas);
  }
  const { drawn, draw, of } = sheet;
  for (const [index, png] of frames.entries()) {
    if (!png || drawn.has(index)) continue;
    const bitmap = await createImageBitmap(png);
    if (of === frames) draw(index, bitmap);
    drawn.add(index);
    bitmap.close();
    if (of !== frames) return;
  }
}

/**
 * The hold is read afresh each time, so a long one ends as soon as it is shortened.
 * @param {number} now
 */
function advance(now) {
  const job = currentJob();
  const next = (scrub.valueAsNumber + 1) % frames.length;
  const isHeld = next === 0 && FORMATS[formatOf(job)].options.includes("hold");
  const lasts = 1000 / sequence.fps + (isHeld ? 1000 * (Number(job["output.hold"]) || 0) : 0);
  if (!isPlaying || !frames[next] || now < shownAt + lasts) return;
  scrub.valueAsNumber = next;
  shownAt = Math.max(shownAt + lasts, now - 1000 / sequence.fps);
}

function showWhetherBehind() {
  const isDrawn =
    formatOf(currentJob()) === "sheet"
      ? sheet?.of === frames && sheet.drawn.size === frames.length
      : shown && shown === frames[scrub.valueAsNumber];
  if (canvas.ariaBusy !== String(!isDrawn)) canvas.ariaBusy = String(!isDrawn);
  return !isDrawn;
}

/** Until the page is closed. */
async function run() {
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    if (frames.length) advance(now);
    if (frames.length)
      await (formatOf(currentJob()) === "sheet" ? drawSheet() : drawFrame()).catch(reportError);
    const isIdle = !frames.length || (!showWhetherBehind() && (!isPlaying || transport.hidden));
    if (isIdle) await new Promise((resolve) => (wake = () => resolve(undefined)));
  }
}

button.addEventListener("click", () => setPlaying(!isPlaying));
scrub.addEventListener("input", () => setPlaying(false));
run();
