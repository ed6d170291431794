// Downloads the job's file. It is rendered afresh, whatever the preview is doing.
import { byId, saveFile } from "./dom.js";
import { FORMATS, extensionOf, formatOf } from "./formats.js";
import { allowAskingForKey } from "./key.js";
import { fileParts } from "./parts.js";
import { explain, markRefusal } from "./problem.js";
import { learnPrograms } from "./programs.js";
import { chunksOf, post } from "./service.js";
import { say } from "./status.js";
import { currentJob, work } from "./store.js";
import { checkIsWhole } from "./tabs.js";

/** @import { Job } from "./job.js" */

const button = byId("download", HTMLButtonElement);
const bar = byId("downloading", HTMLElement);
const progress = byId("progress", HTMLProgressElement);

/** @type {AbortController | undefined} */
let running;

/** @param {Job} job */
export const fileNameOf = (job) => `${work.tab}.${extensionOf(job)}`;

/**
 * @param {Response} reply
 * @param {string} name
 */
const numberIn = (reply, name) => Number(reply.headers.get(`Inkshade-${name}`));

/**
 * @param {Response} reply
 * @param {string} format
 */
async function receive(reply, format) {
  const mark = FORMATS[format].frameMark;
  const frameBytes = 4 * numberIn(reply, "Width") * numberIn(reply, "Height");
  const chunks = [];
  let frames = 0;
  for await (const chunk of chunksOf(reply)) {
    chunks.push(chunk);
    if (mark) frames += new TextDecoder("latin1").decode(chunk).split(mark).length - 1;
    if (format === "raw") frames += chunk.length / frameBytes;
    if (frames) progress.value = frames / (numberIn(reply, "Frames") || 1);
  }
  return new Blob(chunks, { type: reply.headers.get("Content-Type") ?? "" });
}

/** @param {number} bytes */
function sizeInWords(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {AbortSignal} signal */
async function download(signal) {
  const job = currentJob();
  const name = fileNameOf(job);
  checkIsWhole(job);
  await learnPrograms(job, signal);
  const reply = await post("render", fileParts(job), signal);
  const file = await receive(reply, formatOf(job));
  saveFile(file, name);
  const [columns, rows] = [numberIn(reply, "Columns"), numberIn(reply, "Rows")];
  const grid = columns ? `, ${columns} across and ${rows} down` : "";
  say(`Saved ${name}, ${sizeInWords(file.size)}${grid}.`);
}

/** @param {AbortController | undefined} controller */
function setRunning(controller) {
  running = controller;
  button.ariaDisabled = String(Boolean(running));
  bar.hidden = !running;
  progress.removeAttribute("value");
}

button.addEventListener("click", async ({ detail: clicks }) => {
  if (running || clicks > 1) return;
  const controller = new AbortController();
  setRunning(controller);
  say("");
  allowAskingForKey();
  try {
    await download(controller.signal);
  } catch (error) {
    const isCancelled = controller.signal.aborted;
    if (!isCancelled) markRefusal(error);
    say(isCancelled ? "Cancelled." : explain(error), !isCancelled);
  }
  setRunning(undefined);
});

byId("cancel", HTMLElement).addEventListener("click", () => {
  running?.abort();
  button.focus();
});
