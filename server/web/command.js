// Shows and copies the curl command that gives the same file as Download.
import { curlCommand } from "./curl.js";
import { byId } from "./dom.js";
import { fileNameOf } from "./download.js";
import { uploadsOf } from "./job.js";
import { needsKey } from "./key.js";
import { fileParts } from "./parts.js";
import { learnPrograms } from "./programs.js";
import { routeUrl } from "./service.js";
import { say } from "./status.js";
import { currentJob } from "./store.js";
import { whatIsLacking } from "./tabs.js";

/** @import { Job } from "./job.js" */

/** A browser lets a page use the clipboard only for a few seconds after a click. */
const LONGEST_WAIT_MS = 2500;
const shown = byId("command", HTMLElement);

/** @param {Job} job */
export function showCommand(job) {
  const call = { url: routeUrl("render"), fileName: fileNameOf(job), needsKey: needsKey() };
  const text = whatIsLacking(job) ? "" : curlCommand(fileParts(job), call);
  if (shown.textContent !== text) shown.textContent = text;
}

/** A page that is neither local nor on HTTPS has no navigator.clipboard, but may copy a selection. */
async function copyShown() {
  try {
    await navigator.clipboard.writeText(shown.textContent);
    return true;
  } catch {
    getSelection()?.selectAllChildren(shown);
    return document.execCommand("copy");
  }
}

byId("copy", HTMLElement).addEventListener("click", async () => {
  const lacking = whatIsLacking(currentJob());
  if (lacking) return say(`There is no command yet. ${lacking}`, true);
  // Which uniforms are sent depends on a shader that may just have been edited.
  if (!currentJob().effect)
    await learnPrograms(currentJob(), AbortSignal.timeout(LONGEST_WAIT_MS)).catch(() => {});
  const hasFiles = uploadsOf(fileParts(currentJob())).length > 0;
  if (!(await copyShown())) say("The command is selected: copy it from there.");
  else say(hasFiles ? "Copied. Run it in the folder that holds your files." : "Copied.");
});
