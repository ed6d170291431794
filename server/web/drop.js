// Files that are dropped or pasted anywhere on the page go to the open tab. If it can use none of
// them, and they are a model, a project or a shader, they go to the tab for that.
import { uploadsOfTransfer } from "./given.js";
import { isBase30, ofKind } from "./kinds.js";
import { tell } from "./notice.js";
import { give } from "./picker.js";
import { change, currentJob, work } from "./store.js";
import { writingFrom } from "./tab-signature.js";
import { TABS } from "./tabs.js";

/** @param {DataTransfer} transfer */
function takeFiles(transfer) {
  const tab = TABS[work.tab];
  /** @type {import("./picker.js").Taker} */
  async function take(uploads, job) {
    const taken = await tab.take(uploads, job);
    const isModel = ofKind(uploads, "model", "archive", "scene", "resource").length > 0;
    const home = isModel ? "model" : ofKind(uploads, "shader").length ? "shader" : undefined;
    if (taken.used.length || !home) return taken;
    return { ...(await TABS[home].take(uploads, work.jobs[home])), tab: home };
  }
  give(uploadsOfTransfer(transfer), take, tab.takes);
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function receive(event, transfer) {
  if (!transfer || event.defaultPrevented) return;
  const text = transfer.getData("text/plain");
  const isInField = event.target instanceof Element && event.target.matches("input, textarea");
  // An office program copies a picture of the text along with the text.
  if (transfer.files.length && !(event.type === "paste" && isInField && text)) takeFiles(transfer);
  else if (isBase30(text) && work.tab === "signature")
    change(writingFrom("strokes", text.trim(), currentJob()));
  else if (event.type === "drop" && !isInField) tell(`That was not used. ${TABS[work.tab].takes}`);
  else return;
  event.preventDefault();
}

/** @param {boolean} isOver */
const showTarget = (isOver) => document.body.classList.toggle("dragging", isOver);

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  showTarget(Boolean(event.dataTransfer?.types.includes("Files")));
});
document.addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
document.addEventListener("drop", (event) => {
  showTarget(false);
  receive(event, event.dataTransfer);
});
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
