// Moves the automatic camera round a model: by dragging, scrolling, pinching or keys.
import { byId, clamp } from "./dom.js";
import { asNumbers, removing } from "./job.js";
import { currentPlan } from "./plan.js";
import { programOf } from "./programs.js";
import { adjust, change, currentJob } from "./store.js";

/** @import { Job } from "./job.js" */

const DEGREES_PER_PIXEL = 0.5;
const STEEPEST = 89;
const SCENE_ORBIT = [35, 25];
const FILL = { usual: 0.9, least: 0.1, most: 8, perPixel: 0.002 };

/** @type {Record<string, [number, number, number]>} As pixels dragged across and down, and a zoom. */
const KEYS = {
  ArrowLeft: [-20, 0, 1],
  ArrowRight: [20, 0, 1],
  ArrowUp: [0, -20, 1],
  ArrowDown: [0, 20, 1],
  "+": [0, 0, 1.1],
  "=": [0, 0, 1.1],
  "-": [0, 0, 1 / 1.1],
};

const surface = byId("orbit", HTMLElement);
const home = byId("orbit-home", HTMLButtonElement);

/** @type {Map<number, {x: number, y: number}>} The pointers that are down. */
const pointers = new Map();

/** @param {Job} job */
export function isIn3d(job) {
  const { camera, nodes } = programOf(job);
  return Boolean(camera ?? nodes?.some(({ type }) => type?.endsWith("3D")));
}

/** A scene's own camera is not told of, and gives way to the usual one. */
function orbitOnShow() {
  const camera = currentPlan()?.camera;
  if (!camera) return SCENE_ORBIT;
  const [x, y, z] = camera.position.map((value, axis) => value - camera.target[axis]);
  return [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))].map((r) => (r * 180) / Math.PI);
}

/**
 * @param {number} across
 * @param {number} down
 * @param {number} zoom
 */
function move(across, down, zoom) {
  const job = currentJob();
  const [azimuth, elevation] = asNumbers(job["camera.orbit"], 2) ?? orbitOnShow();
  const orbit = [
    (azimuth - across * DEGREES_PER_PIXEL) % 360,
    clamp(elevation + down * DEGREES_PER_PIXEL, -STEEPEST, STEEPEST),
  ];
  const fill = clamp((Number(job["camera.fill"]) || FILL.usual) * zoom, FILL.least, FILL.most);
  adjust({
    "camera.orbit": orbit.map((degrees) => Number(degrees.toFixed(1))),
    "camera.fill": zoom === 1 ? job["camera.fill"] : Number(fill.toFixed(3)),
    "camera.position": undefined,
  });
}

const goBack = () => change(removing(currentJob(), "camera.orbit", "camera.fill"));

/** Between two fingers. */
function spread() {
  const [a, b] = pointers.values();
  return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
}

surface.addEventListener("pointerdown", ({ pointerId, clientX: x, clientY: y }) => {
  surface.setPointerCapture(pointerId);
  pointers.set(pointerId, { x, y });
});
surface.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const last = pointers.get(pointerId);
  if (!last || (x === last.x && y === last.y)) return;
  const before = pointers.size > 1 && spread();
  pointers.set(pointerId, { x, y });
  if (before) move(0, 0, spread() / before);
  else move(x - last.x, y - last.y, 1);
});
surface.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
surface.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    move(0, 0, Math.exp(-event.deltaY * FILL.perPixel));
  },
  { passive: false },
);
surface.addEventListener("dblclick", goBack);
home.addEventListener("click", goBack);
surface.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Home") goBack();
  else if (Object.hasOwn(KEYS, event.key)) move(...KEYS[event.key]);
  else return;
  event.preventDefault();
});

/** @param {Job} job */
export function showOrbit(job) {
  surface.hidden = !isIn3d(job);
  home.hidden = surface.hidden || !("camera.orbit" in job || "camera.fill" in job);
}
