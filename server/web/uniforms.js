// A control for each uniform, to suit its type and hints. Only those that are set join the job.
import { colourInputs } from "./colour.js";
import { create, inWords } from "./dom.js";
import { select, valueInput } from "./fields.js";
import { column, each, fold } from "./layout.js";
import { programOf } from "./programs.js";
import { numberInput, resettable, slider, sweepButton, vectorInputs } from "./sliders.js";
import { change } from "./store.js";

/** @import { Job } from "./job.js" */
/** @import { Control } from "./layout.js" */
/** @import { Uniform } from "./service.js" */

/**
 * @param {Uniform} uniform
 * @param {string} label
 * @param {string} path
 * @returns {Control[]}
 */
function inputsFor({ type, length, hints, default: usual }, label, path) {
  if (typeof usual === "boolean") {
    const element = create("input", { type: "checkbox", ariaLabel: label });
    element.oninput = () => change({ [path]: element.checked });
    return [{ element, show: (job) => (element.checked = Boolean(job[path] ?? usual)) }];
  }
  if (Array.isArray(usual)) {
    if (length || !/^[iu]?vec/.test(type)) return [valueInput(path, `${label} as JSON`, usual)];
    if (hints.source_color) return colourInputs(label, path, usual);
    return vectorInputs(label, path, [..."xyzw"].slice(0, usual.length), () => usual);
  }
  if (hints.enum) {
    const names = hints.enum.map(({ name }) => ({ text: inWords(name), value: name }));
    const menu = select(
      () => names,
      (job) => job[path] ?? usual,
      (value) => ({ [path]: value }),
    );
    menu.element.ariaLabel = label;
    return [menu];
  }
  if (!hints.range) return [numberInput(label, path, usual)];
  const isWhole = type !== "float";
  const range = { step: isWhole ? 1 : undefined, ...hints.range };
  return [...slider(label, path, range, usual), sweepButton(label, path, range, isWhole)];
}

/**
 * The scrubber stands for a signature's progress.
 * @param {Job} job
 * @param {string} [prefix] A layer's.
 */
export function uniformsOf(job, prefix = "") {
  const all = programOf(job, prefix).uniforms ?? [];
  if (job[`${prefix}effect`] !== "signature") return all;
  const unwanted = `${prefix}textures.main.image` in job ? [] : ["black_first"];
  return all.filter(({ name }) => !["progress", ...unwanted].includes(name));
}

/**
 * @param {string} [prefix] A layer's.
 * @returns {Control}
 */
export function uniformControls(prefix = "") {
  /** @param {Uniform} uniform */
  function control(uniform) {
    const label = uniform.name === "signature_color" ? "Ink" : inWords(uniform.name);
    const path = `${prefix}uniforms.${uniform.name}`;
    const made = resettable(label, path, ...inputsFor(uniform, label, path));
    made.element.title = uniform.description ?? "";
    return made;
  }
  /** @param {string} [name] */
  const group = (name) =>
    each((job) => uniformsOf(job, prefix).filter((uniform) => uniform.group === name), control);
  const folds = each(
    (job) => [...new Set(uniformsOf(job, prefix).flatMap((uniform) => uniform.group ?? []))],
    (name) => fold(inWords(name), group(name)),
  );
  return column(group(), folds);
}
