// Controls that each show and set one part of the job.
import { create, setText } from "./dom.js";
import { formatValue, isSame, parseValue } from "./job.js";
import { claim } from "./layout.js";
import { adjust, change, currentJob } from "./store.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */
/** @import { Control } from "./layout.js" */
/** @typedef {{text: string, value: unknown, group?: string}} Choice */

/**
 * @param {string} label
 * @param {string} path
 * @param {HTMLElement} input
 */
export function row(label, path, input) {
  const element = create("label", { className: "row" }, create("span", {}, label), input);
  return claim(element, path, label);
}

/**
 * What is being typed, such as "1.", stays while it means the value.
 * @param {HTMLInputElement} input
 * @param {unknown} value
 */
export function showNumber(input, value) {
  const number = typeof value === "number" ? value : NaN;
  if (!Object.is(input.valueAsNumber, number))
    input.value = Number.isNaN(number) ? "" : `${number}`;
}

/**
 * @param {string} label
 * @param {string} path
 * @param {{min?: number, step?: number, empty?: unknown, hint?: (job: Job) => unknown}} [options]
 *   `empty` is the value of an empty field, and `hint` what that comes to.
 * @returns {Control}
 */
export function numberField(label, path, { min = 0, step = 1, empty, hint } = {}) {
  const input = create("input", { type: "number", min: `${min}`, step: step < 1 ? "any" : "1" });
  input.oninput = () => adjust({ [path]: input.value ? input.valueAsNumber : empty });
  return {
    element: row(label, path, input),
    show(job) {
      showNumber(input, job[path]);
      input.placeholder = String(hint?.(job) ?? "auto");
    },
  };
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string} placeholder
 * @returns {Control}
 */
export function textField(label, path, placeholder) {
  const input = create("input", { type: "text", placeholder, spellcheck: false });
  input.oninput = () => adjust({ [path]: input.value || undefined });
  return { element: row(label, path, input), show: (job) => setText(input, `${job[path] ?? ""}`) };
}

/**
 * For any value: JSON, or a word.
 * @param {string} path
 * @param {string} ariaLabel
 * @param {unknown} [usual]
 * @returns {Control}
 */
export function valueInput(path, ariaLabel, usual = "") {
  const element = create("input", { type: "text", ariaLabel, spellcheck: false });
  element.oninput = () => adjust({ [path]: parseValue(element.value) });
  return {
    element,
    show(job) {
      const value = job[path] ?? usual;
      if (!isSame(parseValue(element.value), value)) setText(element, formatValue(value));
    },
  };
}

/**
 * Text to be written out, of one line or more.
 * @param {string} label
 * @param {string} path
 * @returns {Control}
 */
export function wordsField(label, path) {
  const element = create("textarea", {
    className: "words",
    ariaLabel: label,
    placeholder: label,
    dir: "auto",
    spellcheck: false,
  });
  element.oninput = () => adjust({ [path]: element.value });
  return {
    element: claim(element, path, label),
    show(job) {
      setText(element, `${job[path] ?? ""}`);
      element.rows = Math.min(element.value.split("\n").length, 6);
    },
  };
}

/**
 * @param {string} label
 * @param {string} path
 * @param {{on?: unknown, off?: unknown, usual?: (job: Job) => unknown,
 *   also?: (isOn: boolean, job: Job) => Job}} [options]
 *   `usual` is the value where the job has none, and `also` gives changes that go with it.
 * @returns {Control}
 */
export function toggle(label, path, { on = true, off, usual, also } = {}) {
  const input = create("input", { type: "checkbox" });
  input.oninput = () =>
    change({ [path]: input.checked ? on : off, ...also?.(input.checked, currentJob()) });
  return {
    element: row(label, path, input),
    show(job) {
      const value = job[path] ?? usual?.(job);
      input.checked = Boolean(value) && (typeof on !== "string" || value === on);
    },
  };
}

/**
 * A menu of choices that may change. A value that is none of them is listed too.
 * @param {(job: Job) => Choice[]} choicesOf
 * @param {(job: Job) => unknown} valueOf
 * @param {(value: unknown, job: Job) => Job} changesFor
 * @returns {Control}
 */
export function select(choicesOf, valueOf, changesFor) {
  const element = create("select", {});
  /** @type {Choice[]} */
  let listed = [];
  element.onchange = () => change(changesFor(listed[element.selectedIndex].value, currentJob()));
  return {
    element,
    show(job) {
      const value = valueOf(job);
      const choices = [...choicesOf(job)];
      if (!choices.some((choice) => isSame(choice.value, value)))
        choices.push({ text: value instanceof Upload ? value.name : formatValue(value), value });
      if (!isSame(choices, listed)) element.replaceChildren(...optionsFor(choices));
      listed = choices;
      element.selectedIndex = choices.findIndex((choice) => isSame(choice.value, value));
    },
  };
}

/** @param {Choice[]} choices Those of a group stand together. */
function optionsFor(choices) {
  /** @type {HTMLElement[]} */
  const children = [];
  choices.forEach(({ text, group }, index) => {
    if (group && group !== choices[index - 1]?.group)
      children.push(create("optgroup", { label: group }));
    if (group) children.at(-1)?.append(new Option(text));
    else children.push(new Option(text));
  });
  return children;
}

/**
 * @param {Record<string, unknown>} values By their text.
 * @returns {Choice[]}
 */
export const choices = (values) => Object.entries(values).map(([text, value]) => ({ text, value }));

/**
 * @param {string} label
 * @param {string} path
 * @param {Record<string, unknown>} values By their text. The first is what no value means.
 * @returns {Control}
 */
export function menu(label, path, values) {
  const { element, show } = select(
    () => choices(values),
    (job) => job[path] ?? Object.values(values)[0],
    (value) => ({ [path]: value }),
  );
  return { element: row(label, path, element), show };
}

/**
 * A row of radio buttons.
 * @param {string} name
 * @param {string} ariaLabel
 * @param {{value: string, text: string, title?: string}[]} options
 * @param {(job: Job) => string} valueOf
 * @param {(value: string) => void} choose
 * @returns {Control}
 */
export function segments(name, ariaLabel, options, valueOf, choose) {
  const radios = options.map(({ value }) =>
    create("input", { type: "radio", name, value, oninput: () => choose(value) }),
  );
  const labels = options.map(({ text, title = "" }, index) =>
    create("label", { title }, radios[index], text),
  );
  return {
    element: create(
      "div",
      { id: name, className: "segments", role: "radiogroup", ariaLabel },
      ...labels,
    ),
    show: (job) => radios.forEach((radio) => (radio.checked = radio.value === valueOf(job))),
  };
}
