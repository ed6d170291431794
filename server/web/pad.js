// The signing pad. It records points as the API takes them: [x, y, pressure, milliseconds].
import { channelsOf, hexOf } from "./colour.js";
import { button, create } from "./dom.js";
import { buttons, claim, column } from "./layout.js";
import { canUndo, change, currentJob, undo } from "./store.js";
import { uniformsOf } from "./uniforms.js";

/** @import { Job } from "./job.js" */
/** @typedef {number[]} Point */

const PATH = "textures.main.strokes";
const SIZE = [900, 450];
const canvas = create("canvas", { id: "pad", role: "img", ariaLabel: "Signing pad" });
[canvas.width, canvas.height] = SIZE;

/** @type {{pointerId: number, strokes: Point[][], last?: Point} | undefined} While the pen is down. */
let touch;

/**
 * @param {Job} job
 * @returns {Point[][]}
 */
function strokesOf({ [PATH]: strokes }) {
  const isStroke = (/** @type {unknown} */ s) => Array.isArray(s) && s.every(Array.isArray);
  return Array.isArray(strokes) ? strokes.filter(isStroke) : [];
}

/** @param {Job} job */
function paint(job) {
  const context = canvas.getContext("2d");
  if (!context) return;
  const usual = uniformsOf(job).find(({ name }) => name === "signature_color")?.default;
  const [red, green, blue] = channelsOf(job["uniforms.signature_color"] ?? usual);
  const strokeStyle = hexOf([red, green, blue]);
  canvas.parentElement?.classList.toggle("dark", 0.3 * red + 0.6 * green + 0.1 * blue > 0.7);
  context.clearRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { strokeStyle, lineWidth: 6, lineCap: "round", lineJoin: "round" });
  for (const points of [...strokesOf(job), ...(touch?.strokes ?? [])]) {
    context.beginPath();
    for (const [x, y] of points) {
      context.lineTo(x, y);
      context.lineTo(x + 0.1, y); // so that a stroke of one point shows, as a dot
    }
    context.stroke();
  }
}

/** @param {Point} point */
const isOnPad = (point) => SIZE.every((side, axis) => point[axis] >= 0 && point[axis] <= side);

/**
 * Where the line from a point on the pad to one off it meets the edge.
 * @param {Point} on
 * @param {Point} off
 */
function edgeBetween(on, off) {
  const shares = SIZE.map((side, axis) => {
    const edge = Math.min(Math.max(off[axis], 0), side);
    return edge === off[axis] ? 1 : (edge - on[axis]) / (off[axis] - on[axis]);
  });
  const share = Math.min(...shares);
  const [x, y, , time] = on.map((value, index) => Math.round(value + share * (off[index] - value)));
  return [x, y, on[2], time];
}

/**
 * As on paper, a stroke ends at the edge, and another starts where the pen comes back.
 * @param {Point} point
 */
function add(point) {
  if (!touch) return;
  const { strokes, last } = touch;
  const wasOnPad = last && isOnPad(last);
  if (isOnPad(point) && !wasOnPad) strokes.push(last ? [edgeBetween(point, last)] : []);
  if (isOnPad(point)) strokes.at(-1)?.push(point);
  else if (wasOnPad) strokes.at(-1)?.push(edgeBetween(last, point));
  touch.last = point;
}

/** @param {PointerEvent} event */
function record(event) {
  if (touch?.pointerId !== event.pointerId) return;
  const box = canvas.getBoundingClientRect();
  const scale = canvas.width / box.width;
  const merged = event.getCoalescedEvents?.() ?? [];
  for (const sample of merged.length ? merged : [event])
    add([
      Math.round((sample.clientX - box.left) * scale),
      Math.round((sample.clientY - box.top) * scale),
      sample.pointerType === "pen" ? Number(sample.pressure.toFixed(2)) : 0.5,
      Math.round(sample.timeStamp),
    ]);
  paint(currentJob());
}

/**
 * Strokes from before a reload have times on another clock, so new ones are made to follow them.
 * @param {Point[][]} fresh
 * @param {Point[][]} earlier
 */
function following(fresh, earlier) {
  const PAUSE_MS = 250;
  const late = (earlier.at(-1)?.at(-1)?.[3] ?? 0) - fresh[0][0][3];
  const shift = late > 0 ? late + PAUSE_MS : 0;
  return fresh.map((points) => points.map(([x, y, force, time]) => [x, y, force, time + shift]));
}

canvas.addEventListener("pointerdown", (event) => {
  // A palm may land before the pen does.
  if (event.button !== 0 || (touch && event.pointerType !== "pen")) return;
  canvas.setPointerCapture(event.pointerId);
  touch = { pointerId: event.pointerId, strokes: [] };
  record(event);
});
canvas.addEventListener("pointermove", record);
canvas.addEventListener("lostpointercapture", (event) => {
  if (touch?.pointerId !== event.pointerId) return;
  const [earlier, fresh] = [strokesOf(currentJob()), touch.strokes];
  touch = undefined;
  if (fresh.length) change({ [PATH]: [...earlier, ...following(fresh, earlier)] });
});

const hint = create("span", { ariaHidden: "true" }, "Sign here with a mouse, finger or pen");
const undoButton = button("Undo", undo);

export const pad = column(
  {
    element: claim(create("div", { className: "pad" }, hint, canvas), PATH, "The pad"),
    show(job) {
      undoButton.disabled = !canUndo();
      paint(job);
    },
  },
  buttons(
    undoButton,
    button("Clear", () => change({ [PATH]: [] })),
  ),
);
