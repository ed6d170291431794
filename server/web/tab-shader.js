// The Shader tab: a Godot shader's source, its includes, and a texture for each sampler.
import { button } from "./dom.js";
import { editor } from "./editor.js";
import { frameCard, lookCard, loopToggle } from "./frame.js";
import { under } from "./job.js";
import { ofKind } from "./kinds.js";
import { buttons, card, column, each, when } from "./layout.js";
import * as model from "./model.js";
import { choosingFile, fileList, fileMenu, picker } from "./picker.js";
import { learnPrograms, programOf } from "./programs.js";
import { change } from "./store.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */
/** @import { Taken } from "./picker.js" */

const TAKES = "Shader takes a .gdshader, its includes, and pictures for its samplers.";
const GENERATED = {
  None: undefined,
  Noise: { noise: "simplex_smooth", seamless: true },
  Cells: { noise: "cellular", frequency: 0.02 },
  Gradient: { gradient: ["black", "white"], height: 256 },
  Handwriting: { text: "inkshade" },
};
const LONGEST_WAIT_MS = 30_000;

const [sample2d, sample3d] = await Promise.all(
  ["2d", "3d"].map(async (name) => (await fetch(`web/sample-${name}.gdshader`)).text()),
);

/** @param {Job} job */
const isSpatial = (job) => programOf(job).shader_type === "spatial";

/** @param {Job} job */
function samplersOf(job) {
  const { shader_type: type, textures = [] } = programOf(job);
  const names = textures.map(({ name }) => name);
  return [...new Set(type === "canvas_item" ? ["main", ...names] : names)];
}

/** @param {string} name */
const labelOf = (name) => (name === "main" ? "TEXTURE" : name);

/**
 * A picture goes to the sampler that it is named after, or to the one that had a file of its name;
 * the rest fill the others, the empty ones first.
 * @param {Upload[]} pictures
 * @param {Job} job
 * @returns {Taken}
 */
function placing(pictures, job) {
  const all = samplersOf(job);
  const declared = all.filter((name) => name !== "main");
  const readsMain = /\bTEXTURE\b/.test(String(job.shader)) || !declared.length;
  const isSet = (/** @type {string} */ name) => Number(`textures.${name}` in job);
  const free = new Set([...(readsMain ? all : declared)].sort((a, b) => isSet(a) - isSet(b)));
  /** @type {Map<Upload, string | undefined>} */
  const homes = new Map();
  for (const picture of pictures) {
    const home = [...free].find((name) => {
      const old = job[`textures.${name}`];
      const isAgain = old instanceof Upload && old.name === picture.name;
      return isAgain || picture.name.toLowerCase().startsWith(`${name.toLowerCase()}.`);
    });
    homes.set(picture, home);
    free.delete(home ?? "");
  }
  const rest = [...free];
  /** @type {Taken & {notes: string[]}} */
  const taken = { changes: {}, used: pictures, notes: [] };
  for (const picture of pictures) {
    const home = homes.get(picture) ?? rest.shift();
    if (home) Object.assign(taken.changes, choosingFile(`textures.${home}`, picture));
    else taken.notes.push(`${picture.name} was not used: the shader has no sampler left for it.`);
  }
  return taken;
}

/**
 * @param {Upload[]} uploads
 * @param {Job} job
 * @returns {Promise<Taken>}
 */
async function take(uploads, job) {
  const [shader] = ofKind(uploads, "shader");
  const includes = ofKind(uploads, "include");
  /** @type {Job} */
  const changes = Object.fromEntries(includes.map((file) => [`includes.${file.name}`, file]));
  if (shader) changes.shader = (await shader.blob?.text())?.replace(/\r\n?/g, "\n");
  const edited = { ...job, ...changes };
  const rest = uploads.filter((upload) => upload !== shader && !includes.includes(upload));
  // The preview tells of a shader's error.
  if (rest.length)
    await learnPrograms(edited, AbortSignal.timeout(LONGEST_WAIT_MS)).catch(() => {});
  const isForModel = isSpatial(edited) && ofKind(rest, "model", "archive").length > 0;
  const taken = isForModel
    ? await model.takeModel(rest, edited)
    : placing(ofKind(rest, "picture", "svg"), edited);
  const used = [...(shader ? [shader] : []), ...includes, ...taken.used];
  return { changes: { ...changes, ...taken.changes }, used, notes: taken.notes };
}

/** @param {string} name */
function samplerMenu(name) {
  const [label, path] = [labelOf(name), `textures.${name}`];
  return fileMenu({ label, path, values: GENERATED, kinds: ["picture", "svg"], what: "a picture" });
}

/** @type {import("./tabs.js").Tab} */
export const shaderTab = {
  title: "Shader",
  start: { shader: sample2d, shader_path: "playground.gdshader", duration: "auto", format: "gif" },
  panel: column(
    card(
      "Godot shader",
      editor,
      buttons(
        button("2D sample", () => change({ shader: sample2d })),
        button("3D sample", () => change({ shader: sample3d })),
        picker({
          text: "Open a shader or its includes",
          kinds: ["shader", "include"],
          takes: TAKES,
          take,
        }),
      ),
      fileList((job) => Object.keys(under(job, "includes"))),
    ),
    lookCard(),
    when((job) => samplersOf(job).length, card("Textures", each(samplersOf, samplerMenu))),
    when(
      isSpatial,
      card(
        "Model",
        model.meshMenu("Shape"),
        model.modelPickers(
          "Or drop a model",
          "GLB, OBJ, STL, FBX and more",
          TAKES,
          model.takeModel,
        ),
        ...model.poseControls(),
        model.meshControls(),
        model.antialiasToggle(),
      ),
    ),
    frameCard(loopToggle()),
  ),
  lacks: (job) => (String(job.shader ?? "").trim() ? "" : "Paste a Godot shader, or try a sample."),
  takes: TAKES,
  take,
};
