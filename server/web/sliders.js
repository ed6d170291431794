// The inputs for numbers: a slider with its number, and a field for each part of a vector.
import { create, iconButton } from "./dom.js";
import { showNumber } from "./fields.js";
import { moving } from "./formats.js";
import { asNumbers } from "./job.js";
import { claim, holding } from "./layout.js";
import { isAnimated } from "./parts.js";
import { adjust, change, currentJob } from "./store.js";

/** @import { Control } from "./layout.js" */
/** @import { Range } from "./service.js" */

/**
 * A label beside inputs, with a button that takes their part out of the job.
 * @param {string} label
 * @param {string} path
 * @param {Control[]} inputs
 * @returns {Control}
 */
export function resettable(label, path, ...inputs) {
  const holder = holding(create("div", { className: "inputs" }), ...inputs);
  const reset = iconButton("reset", `Reset ${label}`, () => {
    change({ [path]: undefined });
    /** @type {HTMLElement | null} */ (holder.element.querySelector("input, select"))?.focus();
  });
  const element = create("div", { className: "row" }, create("span", {}, label), reset);
  element.append(holder.element);
  return {
    element: claim(element, path, label),
    show(job) {
      reset.disabled = !(path in job);
      holder.show(job);
    },
  };
}

/**
 * As in Godot, the number beside the slider may leave the range.
 * @param {string} label
 * @param {string} path
 * @param {Range} range
 * @param {unknown} usual
 * @returns {Control[]}
 */
export function slider(label, path, { min, max, step = (max - min) / 1000 }, usual) {
  const element = create("input", {
    type: "range",
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
    ariaLabel: label,
    oninput: () => adjust({ [path]: element.valueAsNumber }),
  });
  /** @type {Control["show"]} */
  const show = (job) => {
    element.disabled = isAnimated(job[path]);
    element.value = String(element.disabled ? usual : (job[path] ?? usual));
  };
  return [{ element, show }, numberInput(`${label} as a number`, path, usual)];
}

/**
 * @param {string} ariaLabel
 * @param {string} path
 * @param {unknown} usual
 * @returns {Control}
 */
export function numberInput(ariaLabel, path, usual) {
  const element = create("input", { type: "number", step: "any", ariaLabel });
  element.oninput = () => adjust({ [path]: element.value ? element.valueAsNumber : undefined });
  element.onblur = () => showNumber(element, currentJob()[path] ?? usual);
  return {
    element,
    show(job) {
      element.disabled = isAnimated(job[path]);
      element.placeholder = element.disabled ? "" : String(usual);
      const isBeingEmptied = element === document.activeElement && !element.value;
      showNumber(element, job[path] ?? (isBeingEmptied ? undefined : usual));
    },
  };
}

/**
 * Animates a value over its range. A whole number is cut down, so it gets to its last value early
 * and stays as long as at each other. A loop would stop short of the end.
 * @param {string} label
 * @param {string} path
 * @param {Range} range
 * @param {boolean} isWhole
 * @returns {Control}
 */
export function sweepButton(label, path, { min, max }, isWhole) {
  const at = Math.floor((1000 * (max - min)) / (max - min + 1)) / 1000;
  const keys = [
    { at: 0, value: min },
    { at, value: max },
  ];
  const sweep = isWhole ? { keys } : { from: min, to: max };
  const element = iconButton("sweep", `Animate ${label} over its range`, () => {
    const job = currentJob();
    if (isAnimated(job[path])) change({ [path]: undefined });
    else change({ [path]: sweep, loop: undefined, ...moving(job) });
  });
  return { element, show: (job) => (element.ariaPressed = String(isAnimated(job[path]))) };
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string[]} axes
 * @param {() => number[] | undefined} usual
 * @returns {Control[]}
 */
export function vectorInputs(label, path, axes, usual) {
  const value = () => asNumbers(currentJob()[path], axes.length) ?? usual();
  return axes.map((axis, index) => {
    const name = `${label} ${axis}`;
    const element = create("input", { type: "number", step: "any", ariaLabel: name, title: name });
    element.placeholder = axis;
    element.oninput = () => {
      const vector = [...(value() ?? axes.map(() => 0))];
      vector[index] = element.valueAsNumber;
      if (element.value) adjust({ [path]: vector });
    };
    element.onblur = () => showNumber(element, value()?.[index]);
    const isBeingEmptied = () => element === document.activeElement && !element.value;
    return { element, show: () => isBeingEmptied() || showNumber(element, value()?.[index]) };
  });
}
