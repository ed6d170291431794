// Says what is wrong in the page's own words: the daemon names a path, and the user sees a control.
import { byId, create } from "./dom.js";
import { markLine } from "./editor.js";
import { isUnder } from "./job.js";
import { claimants } from "./layout.js";
import { Invitation, Problem } from "./service.js";
import { currentJob, subscribe } from "./store.js";
import { Upload } from "./upload.js";

const box = byId("problem", HTMLElement);
const text = byId("problem-text", HTMLElement);

/** @type {import("./job.js").Job | undefined} The job whose download was refused. */
let refused;

/** @param {string} path */
function controlFor(path) {
  const pathOf = (/** @type {HTMLElement} */ element) => element.dataset.path ?? "";
  const all = claimants();
  return (
    all.find((element) => pathOf(element) === path) ??
    all.find((element) => isUnder(path, pathOf(element))) ??
    all.find((element) => isUnder(pathOf(element), path))
  );
}

/** @param {HTMLElement} control One that holds a file is known by that. */
function nameOf(control) {
  const { path = "", label } = control.dataset;
  const [layer, value] = [/^layers\.(\d+)\./.exec(path), currentJob()[path]];
  return `“${value instanceof Upload ? value.name : label}”${layer ? ` of layer ${Number(layer[1]) + 1}` : ""}`;
}

/**
 * A path with no dot is a common word too, so it counts only where it opens the message. What the
 * message quotes is the user's own text.
 * @param {string} message
 */
export function withLabels(message) {
  return message.replace(/"[^"]*"|^[a-z][\w.]*\w|\b[a-z]+(\.\w+)+/g, (word, _, at) => {
    const control = word.startsWith('"') ? undefined : controlFor(word);
    const isMeant = control?.dataset.path === word || (at === 0 && word.includes("."));
    return control && isMeant ? nameOf(control) : word;
  });
}

/**
 * Outlines the control that an error is about, and opens the folds that it is in.
 * @param {unknown} error
 */
function markControl(error) {
  for (const old of document.querySelectorAll(".invalid")) old.classList.remove("invalid");
  const control = error instanceof Problem && error.field ? controlFor(error.field) : undefined;
  control?.classList.add("invalid");
  for (let at = control?.parentElement; at; at = at.parentElement)
    if (at instanceof HTMLDetailsElement) at.open = true;
}

/** @param {unknown} error A download's, whose outline goes with the job's next change. */
export function markRefusal(error) {
  refused = currentJob();
  markControl(error);
}

subscribe(() => {
  if (!refused || refused === currentJob()) return;
  refused = undefined;
  if (box.hidden) markControl(undefined);
});

/**
 * @param {unknown} error
 * @returns {string} Without the lines of source that the daemon quotes.
 */
export function explain(error) {
  if (!(error instanceof Problem)) return error instanceof Error ? error.message : String(error);
  const { field, file, line, message } = error;
  if (line) return `${file ? `${file}, line` : "Line"} ${line}: ${message.split("\n")[0]}`;
  const control = field ? controlFor(field) : undefined;
  if (!field || !control) return withLabels(message);
  const name = nameOf(control);
  const labelled = message.startsWith(field)
    ? name + withLabels(message.slice(field.length))
    : withLabels(message);
  return labelled.includes(name) ? labelled : `${name}: ${labelled}`;
}

/**
 * The daemon puts a ^ under the place. That would slip when the line wraps, so the place is marked.
 * @param {unknown} error
 */
function excerptOf(error) {
  const rest = error instanceof Problem && error.line ? error.message.split("\n").slice(1) : [];
  if (!rest.length) return [];
  const caret = rest.findIndex((line) => /^\s*\^$/.test(line));
  if (caret < 1) return [create("code", {}, rest.join("\n"))];
  const [characters, column] = [[...rest[caret - 1]], rest[caret].length - 1];
  const [before, after] = [characters.slice(0, column).join(""), characters.slice(column).join("")];
  const [word] = /^\w+|^.?/u.exec(after) ?? [""];
  const mark = create("mark", {}, word || " ");
  const lines = [...rest.slice(0, caret - 1), before.trimStart()].join("\n");
  const tail = [after.slice(word.length), ...rest.slice(caret + 1)].join("\n");
  return [create("code", {}, lines, mark, tail)];
}

/** @param {unknown} [error] None, to take it away. */
export function showProblem(error) {
  box.hidden = !error;
  box.classList.toggle("invitation", error instanceof Invitation);
  text.replaceChildren(...(error ? [explain(error), ...excerptOf(error)] : []));
  markControl(error);
  markLine(error);
}

/** @param {string[]} warnings */
export function showWarnings(warnings) {
  const items = warnings.map((warning) => create("li", {}, withLabels(warning)));
  byId("warnings", HTMLElement).replaceChildren(...items);
}
