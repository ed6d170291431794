// A job that is much larger than the screen is previewed at the size at which it is shown.
import { asNumbers } from "./job.js";

/** @import { Job } from "./job.js" */

const ALWAYS_WHOLE_PIXELS = 1280 * 800;
const IN_PIXELS = /(^|\.)(main\.size|main\.pen_width)$/;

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
 * What is measured in the frame's pixels shrinks with it. A uniform's unit is not known.
 * @param {Job} parts
 * @param {{width: number, height: number}} plan
 * @param {number} scale
 * @returns {Job}
 */
export function reduced(parts, plan, scale) {
  if (scale === 1) return parts;
  const place = (/** @type {number} */ pixels) => Math.round(pixels * scale);
  const side = (/** @type {number} */ pixels) => Math.max(place(pixels), 1);
  /** @type {Job} */
  const small = { ...parts, width: side(plan.width), height: side(plan.height) };
  for (const [path, value] of Object.entries(parts)) {
    const box = /(^|\d\.)box$/.test(path) && asNumbers(value, 4);
    if (box) small[path] = [place(box[0]), place(box[1]), side(box[2]), side(box[3])];
    if (/(^|\d\.)margin$/.test(path)) small[path] = place(Number(value));
    if (IN_PIXELS.test(path)) small[path] = Math.max(Number(value) * scale, 1);
  }
  if (parts.effect === "comic") small["uniforms.reference_height"] ||= plan.height;
  return small;
}
