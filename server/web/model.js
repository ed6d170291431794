// The controls for what is drawn in 3D: its shape or file, its clip, its parts and its turn.
import { choices, numberField, row, select, toggle } from "./fields.js";
import { moving } from "./formats.js";
import { removing, under } from "./job.js";
import { create } from "./dom.js";
import { claim, column, each, fixed, fold, holding, when } from "./layout.js";
import { fileList, picker } from "./picker.js";
import { programOf } from "./programs.js";
import { addingFiles, subjectsOf } from "./project.js";
import { change, currentJob } from "./store.js";
import { Upload } from "./upload.js";

/** @import { Choice } from "./fields.js" */
/** @import { Job } from "./job.js" */
/** @import { Control } from "./layout.js" */
/** @import { Taken, Taker } from "./picker.js" */

const SHAPES = ["spider", "sphere", "box", "torus", "capsule", "cylinder", "plane", "quad"];
const MOST_PARTS = 200;
export const TURN = { from: [0, 0, 0], to: [0, 360, 0] };

/** @param {Job} job The model's file stays in the menu while a shape is chosen. */
const meshFileOf = (job) => [job.mesh, job["~mesh"]].find((value) => value instanceof Upload);

/**
 * @param {Job} job
 * @returns {Choice[]}
 */
export function meshChoices(job) {
  const file = meshFileOf(job);
  const paths = subjectsOf(job).flatMap(({ key, path }) => (key === "mesh" ? [path] : []));
  return [
    ...(file ? [{ text: file.name, value: file, group: "Models" }] : []),
    ...paths.map((path) => ({ text: path, value: `res://${path}`, group: "Models" })),
    ...SHAPES.map((value) => ({
      text: value[0].toUpperCase() + value.slice(1),
      value,
      group: "Shapes",
    })),
  ];
}

/**
 * A clip and hidden parts belong to the model that had them.
 * @param {unknown} mesh
 * @param {Job} job
 * @returns {Job}
 */
export function choosingMesh(mesh, job) {
  const isAgain =
    mesh instanceof Upload && job.mesh instanceof Upload && mesh.name === job.mesh.name;
  const own = isAgain ? {} : { animation: undefined, hide: undefined, "model.up": undefined };
  return { mesh, "~mesh": mesh instanceof Upload ? mesh : meshFileOf(job), ...own };
}

/**
 * @param {Upload[]} uploads
 * @param {Job} job
 * @returns {Promise<Taken>}
 */
export async function takeModel(uploads, job) {
  const { subject, changes, ...rest } = await addingFiles(uploads, job, ["mesh"]);
  return { ...rest, changes: { ...changes, ...(subject && choosingMesh(subject.value, job)) } };
}

/**
 * @param {string} label
 * @returns {Control}
 */
export function meshMenu(label) {
  const { element, show } = select(meshChoices, (job) => job.mesh ?? "sphere", choosingMesh);
  const meshRow = row(label, "mesh", element);
  meshRow.classList.add("wide");
  return { element: meshRow, show };
}

/**
 * What was drawn from it goes with it.
 * @param {string} path
 * @param {Job} job
 * @returns {Job}
 */
function removingFile(path, job) {
  const inside = subjectsOf({ [path]: job[path] }).map((subject) => `res://${subject.path}`);
  const gone = ["mesh", "scene", "material", "shader"].filter((key) =>
    inside.includes(String(job[key]).replace(/::.*/, "")),
  );
  return {
    ...removing(job, ...gone),
    [path]: undefined,
    ...(gone[0] && choosingMesh("spider", job)),
  };
}

/**
 * @param {string} text
 * @param {string} hint
 * @param {string} takes
 * @param {Taker} take
 */
export function modelPickers(text, hint, takes, take) {
  /** @type {import("./kinds.js").Kind[]} */
  const kinds = ["model", "archive", "scene", "resource", "shader", "companion", "picture"];
  const both = create(
    "div",
    { className: "pickers" },
    picker({ text, hint, className: "large", kinds, takes, take }),
    picker({ text: "Choose a folder", kinds, takes, take, isForFolder: true }),
  );
  return column(
    fixed(both),
    fileList((job) => Object.keys(under(job, "files")), removingFile),
  );
}

/** @returns {Control} */
function clipMenu() {
  const { element, show } = select(
    (job) => [
      ...choices({ ["scene" in job ? "Its own" : "None"]: undefined }),
      ...(programOf(job).animations ?? []).map(({ name }, index) => ({
        text: name || `Clip ${index + 1}`,
        value: name || index,
      })),
    ],
    (job) => job.animation,
    (animation, job) =>
      animation === undefined
        ? { animation }
        : { animation, duration: "auto", "model.rotation": undefined, ...moving(job) },
  );
  const applies = (/** @type {Job} */ job) =>
    programOf(job).animations?.length || "animation" in job;
  const clipRow = row("Clip", "animation", element);
  clipRow.classList.add("wide");
  return when(applies, { element: clipRow, show });
}

/** @param {Job} job */
const hiddenIn = (job) => [job.hide ?? []].flat();

/** @param {Job} job */
function partsOf(job) {
  const drawn = programOf(job).nodes?.filter(({ type = "" }) =>
    /^mesh$|Mesh|Sprite|CSG/.test(type),
  );
  return [...new Set(drawn?.map(({ name }) => name))].filter(Boolean).slice(0, MOST_PARTS);
}

/**
 * @param {string} name
 * @returns {Control}
 */
function partToggle(name) {
  const input = create("input", { type: "checkbox" });
  input.oninput = () => {
    const others = hiddenIn(currentJob()).filter((hidden) => hidden !== name);
    const hide = input.checked ? others : [...others, name];
    change({ hide: hide.length ? hide : undefined });
  };
  const element = create("label", { className: "row" }, create("span", {}, name), input);
  return { element, show: (job) => (input.checked = !hiddenIn(job).includes(name)) };
}

/** The clip, and which parts are shown. */
export function poseControls() {
  const parts = fold("Parts", each(partsOf, partToggle));
  claim(parts.element, "hide", "Parts");
  return [clipMenu(), when((job) => partsOf(job).length > 1, parts)];
}

/** For a mesh, which a scene is not. */
export function meshControls() {
  const turn = toggle("Turn", "model.rotation", {
    on: TURN,
    also: (isOn, job) => ({ loop: isOn || undefined, ...(isOn && moving(job)) }),
  });
  return holding(
    create("div", { className: "column" }),
    when(
      (job) => !SHAPES.includes(String(job.mesh ?? "sphere")),
      toggle("Its Z axis is up", "model.up", { on: "z" }),
    ),
    turn,
    toggle("Shadow on the floor", "floor"),
  );
}

export const viewsField = () =>
  numberField("Views from all round", "views", { min: 1, hint: () => 1 });

export const antialiasToggle = () =>
  toggle("Smooth edges", "antialias", {
    off: false,
    usual: (job) => !["effect", "shader", "material", "scene"].some((key) => key in job),
  });
