// A job that is much larger than the screen is previewed at the size at which it is shown.
import { asNumbers } from "./job.js";

/** @import { Job } from "./job.js" */

const ALWAYS_WHOLE_PIXELS = 1280 * 800;
const IN_PIXELS = /(^|\.)(margin|main\.(size|pen_width)|uniforms\.dot_(size|spacing))$/;

/**
 * @param {{width: number, height: number}} plan
 * @param {HTMLElement} stage
 * @returns {number} 1 for a job that is drawn whole.
 */
export function previewScale({ width, height }, stage) {
  if (width * height <= ALWAYS_WHOLE_PIXELS) return 1;
  const fitting = Math.min(stage.clientWidth / width, stage.clientHeight / height);
  return Math.min(fitting * devicePixelRatio, 1);
}

/**
 * What is measured in the frame's pixels shrinks with it. A shader's own uniforms cannot.
 * @param {Job} parts
 * @param {{width: number, height: number}} plan
 * @param {number} scale
 * @returns {Job}
 */
export function reduced(parts, plan, scale) {
  if (scale === 1) return parts;
  /** @param {number} side */
  const scaled = (side) => Math.max(Math.round(side * scale), 1);
  /** @type {Job} */
  const small = { ...parts, width: scaled(plan.width), height: scaled(plan.height) };
  for (const [path, value] of Object.entries(parts)) {
    const box = /(^|\d\.)box$/.test(path) && asNumbers(value, 4);
    const isShaders = path.includes("uniforms.") && !parts[path.replace(/uniforms\..*/, "effect")];
    if (box) small[path] = box.map((n, index) => (index < 2 ? Math.round(n * scale) : scaled(n)));
    else if (IN_PIXELS.test(path) && !isShaders && Number(value) > 0 && parts.effect !== "comic")
      small[path] = path.endsWith("margin")
        ? scaled(Number(value))
        : Math.max(Number(value) * scale, 1);
  }
  if (parts.effect === "comic") small["uniforms.reference_height"] ||= plan.height;
  return small;
}
