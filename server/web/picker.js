// Places to choose or drop files, and the way from any given files to a change of the job.
import { create, iconButton } from "./dom.js";
import { choices, row, select } from "./fields.js";
import { uploadsOfInput, uploadsOfTransfer } from "./given.js";
import { uploadsOf } from "./job.js";
import { accepting, kindOf, refusal } from "./kinds.js";
import { claim, each } from "./layout.js";
import { tell } from "./notice.js";
import { change, currentJob, notify, openTab, work } from "./store.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Control } from "./layout.js" */

/**
 * @typedef {object} Taken What becomes of some files.
 * @property {Job} changes
 * @property {Upload[]} used The user is told of the others.
 * @property {string[]} [notes]
 * @property {string} [tab] Where it happens, if not on the open tab.
 *
 * @typedef {(uploads: Upload[], job: Job) => Taken | Promise<Taken>} Taker
 */

/**
 * A file that the job names and this browser lacks goes back to its place.
 * @param {Upload[]} uploads
 * @param {Job} job
 * @returns {Job}
 */
function refilling(uploads, job) {
  const refills = Object.entries(job).flatMap(([path, value]) => {
    const isLacking = value instanceof Upload && !value.blob;
    const given = isLacking && uploads.find(({ name }) => name === value.name);
    return given ? [[path, given]] : [];
  });
  return Object.fromEntries(refills);
}

/**
 * @param {Promise<Upload[]>} reading
 * @param {Taker} take
 * @param {string} takes Says what `take` does take.
 */
export async function give(reading, take, takes) {
  const { tab } = work;
  document.body.classList.add("reading");
  try {
    const uploads = await reading;
    const refills = refilling(uploads, work.jobs[tab]);
    const fresh = uploads.filter((upload) => !uploadsOf(refills).includes(upload));
    /** @type {Taken} */
    const taken = fresh.length ? await take(fresh, work.jobs[tab]) : { changes: {}, used: [] };
    openTab(taken.tab ?? tab);
    change(taken.tab ? taken.changes : { ...refills, ...taken.changes });
    const unused = fresh.filter((upload) => !taken.used.includes(upload));
    tell(...(taken.notes ?? []), ...unused.map((upload) => refusal(upload, takes)));
  } catch (error) {
    tell(error instanceof Error ? error.message : String(error));
  }
  document.body.classList.remove("reading");
  notify();
}

/**
 * A button that opens the browser's chooser, and that files can be dropped on.
 * @param {{text: string, hint?: string, className?: string, kinds: Kind[], takes: string,
 *   isForFolder?: boolean, take: Taker}} options
 */
export function picker({ text, hint, className = "", kinds, takes, isForFolder, take }) {
  const input = create("input", { type: "file", multiple: true, ariaLabel: text });
  Object.assign(input, isForFolder ? { webkitdirectory: true } : { accept: accepting(kinds) });
  input.onchange = () => {
    const reading = uploadsOfInput([...(input.files ?? [])]);
    // Or the browser would say nothing when the same file is chosen again.
    input.value = "";
    give(reading, take, takes);
  };
  const caption = create("span", { ariaHidden: "true" }, text);
  const element = create("div", { className: `picker ${className}` }, caption, input);
  if (hint) element.append(create("small", {}, hint));
  element.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    give(uploadsOfTransfer(event.dataTransfer), take, takes);
  };
  return element;
}

/**
 * The files that the job holds, each with a button that removes it.
 * @param {(job: Job) => string[]} pathsOf
 * @param {(path: string, job: Job) => Job} [changesFor] To remove one.
 */
export function fileList(pathsOf, changesFor = (path) => ({ [path]: undefined })) {
  const list = each(
    (job) => pathsOf(job).map((path) => ({ path, value: job[path] })),
    ({ path, value }) => {
      const name = value instanceof Upload ? value.name : "Pasted text";
      const remove = iconButton("remove", `Remove ${name}`, () =>
        change(changesFor(path, currentJob())),
      );
      const element = create("div", { className: "file" }, create("span", {}, name), remove);
      element.classList.toggle("lacking", value instanceof Upload && !value.blob);
      return { element: claim(element, path, name), show() {} };
    },
  );
  list.element.className = "files";
  return list;
}

/**
 * The changes that put a file in a fileMenu, where it stays while something else is chosen.
 * @param {string} path
 * @param {Upload} upload
 * @returns {Job}
 */
export const choosingFile = (path, upload) => ({ [path]: upload, [`~${path}`]: upload });

/**
 * A menu of built-in values and of the user's own file, with a button to choose that.
 * @param {{label: string, path: string, values: Record<string, unknown>, kinds: Kind[],
 *   what: string, also?: (value: unknown) => Job}} options The first value is what none means.
 * @returns {Control}
 */
export function fileMenu({ label, path, values, kinds, what, also }) {
  /** @param {Job} job */
  const fileOf = (job) => [job[path], job[`~${path}`]].find((value) => value instanceof Upload);
  const menu = select(
    (job) => {
      const file = fileOf(job);
      return [...choices(values), ...(file ? [{ text: file.name, value: file }] : [])];
    },
    (job) => job[path] ?? Object.values(values)[0],
    (value, job) => ({ [path]: value, [`~${path}`]: fileOf(job), ...also?.(value) }),
  );
  const chooser = picker({
    text: `Choose ${what} for ${label}`,
    className: "small",
    kinds,
    takes: `${label} takes ${what}.`,
    take(uploads) {
      const file = uploads.find((upload) => kinds.some((kind) => kind === kindOf(upload)));
      if (!file) return { changes: {}, used: [] };
      return { changes: { ...choosingFile(path, file), ...also?.(file) }, used: [file] };
    },
  });
  chooser.title = `Choose ${what}`;
  const element = row(label, path, menu.element);
  element.append(chooser);
  return { element, show: menu.show };
}
