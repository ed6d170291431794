// What of a job is sent. A job keeps values that its shader has no use for just now, so that they
// come back with the shader's next edit; and it leaves its length open.
import { FORMATS, formatOf } from "./formats.js";
import { filtered, isAside, isNote, isUnder, layerPrefixes, layersOf, within } from "./job.js";
import { programOf } from "./programs.js";

/** @import { Job } from "./job.js" */
/** @import { Inspection } from "./service.js" */

const MESH_KEYS = ["mesh", "model", "floor", "animation", "hide", "antialias", "views"];
const WORLD_KEYS = [...MESH_KEYS, "camera", "light", "environment"];
const SECONDS = { turn: 4, other: 2 };

/**
 * @param {string} path Within its layer.
 * @param {Job} drawing The job, or a layer.
 * @param {Partial<Inspection>} program
 */
function isIdle(path, drawing, { shader_type: type, uniforms, textures }) {
  const [root, name] = path.split(".");
  if (path === "textures.main.pen_width") return "textures.main.image" in drawing;
  if (!type || drawing.effect) return false;
  if (root === "uniforms") return !uniforms?.some((uniform) => uniform.name === name);
  if (root === "textures" && name === "main" && type === "canvas_item") return false;
  if (root === "textures") return !textures?.some((sampler) => sampler.name === name);
  return type !== "spatial" && (type === "sky" ? MESH_KEYS : WORLD_KEYS).includes(root);
}

/** @param {Job} drawing */
function hasOwnLength(drawing) {
  const isWritten = ["text", "strokes", "svg", "scan"].some((s) => `textures.main.${s}` in drawing);
  return isWritten || "animation" in drawing;
}

/** @param {unknown} value */
export const isAnimated = (value) =>
  value instanceof Object && ["from", "keys"].some((key) => Object.hasOwn(value, key));

/**
 * For "auto": the writing's or the clip's own length, a few seconds for what moves, or a still.
 * @param {Job} parts
 * @param {Job} job
 */
function openLength(parts, job) {
  const layers = layersOf(parts);
  const drawings = [parts, ...layers];
  if (drawings.some(hasOwnLength) || layers.some(({ duration }) => Number(duration) > 0))
    return "auto";
  if (drawings.some((drawing) => isAnimated(drawing["model.rotation"]))) return SECONDS.turn;
  const isShaderMaterial =
    "material" in parts && programOf(job).materials?.some(({ type }) => type === "ShaderMaterial");
  const mayMove =
    isShaderMaterial ||
    drawings.some(({ shader, effect }) => shader || effect === "signature") ||
    Object.values(parts).some(isAnimated);
  return mayMove ? SECONDS.other : 0;
}

/**
 * The parts that decide the frames, whatever file they go into.
 * @param {Job} job
 * @returns {Job}
 */
export function drawnParts(job) {
  const drawings = [...layerPrefixes(job), ""].map((prefix) => ({
    prefix,
    drawing: within(prefix, job),
    program: programOf(job, prefix),
  }));
  const parts = filtered(job, (path) => {
    if (isAside(path) || isNote(path) || isUnder(path, "format", "output", "range")) return false;
    const owner = drawings.find(({ prefix }) => path.startsWith(prefix)) ?? drawings[0];
    return !isIdle(path.slice(owner.prefix.length), owner.drawing, owner.program);
  });
  if (parts.duration === "auto") parts.duration = openLength(parts, job);
  if (parts.duration === 0) delete parts.duration;
  return parts;
}

/**
 * The parts that give the file. A still is the frame that the job's range names, or the last.
 * @param {Job} job
 * @returns {Job}
 */
export function fileParts(job) {
  const drawn = drawnParts(job);
  const format = formatOf(job);
  const { isStill, options } = FORMATS[format];
  const isSequence = ["duration", "frames", "views"].some((key) => key in drawn);
  return {
    ...drawn,
    format,
    ...(isStill && isSequence && { range: job.range ?? [-1, -1] }),
    ...filtered(job, (path) => options.some((option) => path === `output.${option}`)),
  };
}
