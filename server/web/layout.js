// Controls that hold other controls. A control is made once, and shown the job after each change.
import { create, setChildren } from "./dom.js";

/** @import { Job } from "./job.js" */
/** @typedef {{element: HTMLElement, show: (job: Job) => void}} Control */

/**
 * @param {HTMLElement} element
 * @returns {Control}
 */
export const fixed = (element) => ({ element, show() {} });

/**
 * @param {HTMLElement} element
 * @param {Control[]} controls
 * @returns {Control}
 */
export function holding(element, ...controls) {
  element.append(...controls.map((control) => control.element));
  return { element, show: (job) => controls.forEach((control) => control.show(job)) };
}

/** @param {Control[]} controls */
export const column = (...controls) => holding(create("div", { className: "column" }), ...controls);

/**
 * Side by side, each under its label.
 * @param {Control[]} controls
 */
export const grid = (...controls) => holding(create("div", { className: "grid" }), ...controls);

/** @param {HTMLElement[]} elements */
export const buttons = (...elements) => fixed(create("div", { className: "buttons" }, ...elements));

/**
 * @param {string} title
 * @param {Control[]} controls
 */
export function card(title, ...controls) {
  const section = create(
    "section",
    { className: "card", ariaLabel: title },
    create("h2", {}, title),
  );
  return holding(section, ...controls);
}

/**
 * @param {string} title
 * @param {Control[]} controls
 */
export function fold(title, ...controls) {
  return holding(create("details", {}, create("summary", {}, title)), column(...controls));
}

/**
 * @param {(job: Job) => unknown} applies
 * @param {Control} control
 * @returns {Control}
 */
export function when(applies, { element, show }) {
  return {
    element,
    show(job) {
      element.hidden = !applies(job);
      if (!element.hidden) show(job);
    },
  };
}

/**
 * A control for each item. It lasts as long as an item of the same JSON does.
 * @template Item
 * @param {(job: Job) => Item[]} itemsOf
 * @param {(item: Item) => Control} make
 * @returns {Control}
 */
export function each(itemsOf, make) {
  const element = create("div", { className: "column" });
  /** @type {Map<string, Control>} */
  let made = new Map();
  return {
    element,
    show(job) {
      made = new Map(
        itemsOf(job).map((item) => {
          const key = JSON.stringify(item);
          return [key, made.get(key) ?? make(item)];
        }),
      );
      const elements = [...made.values()].map((control) => control.element);
      setChildren(element, elements);
      for (const control of made.values()) control.show(job);
    },
  };
}

/**
 * Says which part of the job an element sets, and what the user knows it as.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} path
 * @param {string} label
 */
export function claim(element, path, label) {
  Object.assign(element.dataset, { path, label });
  return element;
}

/** The elements that set a part of the job just now, if only inside a closed fold. */
export function claimants() {
  /** @type {NodeListOf<HTMLElement>} */
  const all = document.querySelectorAll("[data-path]");
  return [...all].filter((element) => !element.closest("[hidden]"));
}
