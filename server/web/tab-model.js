// The Model tab: a model in its own materials, or a scene, a material or a shader of a project.
import { menu, row, select, toggle } from "./fields.js";
import { SLATE, frameCard, lookCard, loopToggle } from "./frame.js";
import { removing } from "./job.js";
import { card, claim, column, when } from "./layout.js";
import * as model from "./model.js";
import { isIn3d } from "./orbit.js";
import { fileMenu } from "./picker.js";
import { materialsOfScene, programOf, sceneOf } from "./programs.js";
import { addingFiles, subjectsOf } from "./project.js";

/** @import { Job } from "./job.js" */
/** @import { Control } from "./layout.js" */

const TAKES = "Model takes a model, or a Godot project's folder, ZIP, scene or material.";
/** @type {Record<string, string>} */
const GROUPS = { scene: "Scenes", material: "Materials", shader: "Shaders" };
const OF_ONE_SUBJECT = ["uniforms", "textures", "set", "camera.orbit", "camera.fill", "range"];

/** @param {Job} job */
function subjectOf(job) {
  if (sceneOf(job)) return { key: "scene", value: sceneOf(job) };
  const key = Object.keys(GROUPS).find((each) => each in job) ?? "mesh";
  return { key, value: job[key] };
}

/**
 * @param {any} subject
 * @param {Job} job
 * @returns {Job}
 */
function choosing({ key, value }, job) {
  const isWhole = key === "scene";
  return {
    ...removing(job, ...Object.keys(GROUPS), ...OF_ONE_SUBJECT),
    ...model.choosingMesh(key === "mesh" ? value : undefined, job),
    ...(isWhole && removing(job, "model", "floor")),
    // A scene has a background of its own.
    ...(isWhole && job.background === SLATE && { background: undefined }),
    [key]: value,
  };
}

/** @type {import("./picker.js").Taker} */
async function take(uploads, job) {
  const keys = ["mesh", ...Object.keys(GROUPS)];
  const { subject, changes, ...rest } = await addingFiles(uploads, job, keys);
  const shown = subjectOf(job).value;
  const isStillThere = subjectsOf({ ...job, ...changes }).some(
    ({ path }) => `res://${path}` === shown,
  );
  const isKept = !subject || (changes.files && isStillThere);
  return { ...rest, changes: { ...changes, ...(isKept ? {} : choosing(subject, job)) } };
}

/** @returns {Control} */
function subjectMenu() {
  /** @param {Job} job */
  function choicesOf(job) {
    const meshes = model
      .meshChoices(job)
      .map((c) => ({ ...c, value: { key: "mesh", value: c.value } }));
    const others = subjectsOf(job)
      .filter(({ key }) => key in GROUPS)
      .map(({ key, path }) => ({
        text: path,
        value: { key, value: `res://${path}` },
        group: GROUPS[key],
      }));
    const { key, value } = subjectOf(job);
    const all = [
      ...meshes.filter((c) => c.group === "Models"),
      ...others,
      ...meshes.filter((c) => c.group !== "Models"),
    ];
    const isListed = all.some((choice) => choice.value.value === value);
    return isListed ? all : [{ text: String(value ?? ""), value: { key, value } }, ...all];
  }
  const menu = select(choicesOf, subjectOf, choosing);
  const element = row("Show", "mesh", menu.element);
  element.classList.add("wide");
  return {
    element,
    show(job) {
      claim(element, subjectOf(job).key, "Show");
      menu.show(job);
    },
  };
}

/** @returns {Control} */
function materialMenu() {
  const menu = select(
    (job) => [
      { text: "None: the whole scene", value: undefined },
      ...materialsOfScene(job).map(({ name }) => ({
        text: name.replace(/^.*::/, ""),
        value: name,
      })),
    ],
    (job) => job.material,
    (value, job) => choosing(value ? { key: "material", value } : subjectOf(job), job),
  );
  const element = row("Material", "material", menu.element);
  element.classList.add("wide");
  return when((job) => sceneOf(job) && materialsOfScene(job).length, { element, show: menu.show });
}

const light = card(
  "Light and camera",
  fileMenu({
    label: "Surroundings",
    path: "environment",
    values: { Usual: undefined, Studio: "studio", Plain: "plain" },
    kinds: ["picture", "resource"],
    what: "a panorama",
  }),
  toggle("Shadows", "light.shadows", { off: false, usual: (job) => job.floor }),
  menu("Projection", "camera.projection", { Perspective: undefined, Orthogonal: "orthogonal" }),
);

/** @param {Job} job */
const hasMesh = (job) => !("scene" in job) && isIn3d(job) && programOf(job).shader_type !== "sky";

/** @type {import("./tabs.js").Tab} */
export const modelTab = {
  title: "Model",
  start: { mesh: "spider", floor: true, background: SLATE, duration: "auto", format: "png" },
  panel: column(
    card(
      "Model or Godot project",
      model.modelPickers(
        "Drop a model, a folder or a ZIP",
        "GLB, OBJ, STL, FBX, .tscn, .tres and more",
        TAKES,
        take,
      ),
      subjectMenu(),
      materialMenu(),
      when((job) => hasMesh(job) && subjectOf(job).key !== "mesh", model.meshMenu("On")),
      ...model.poseControls(),
      when(hasMesh, model.meshControls()),
      when(
        (job) => "scene" in job && !isIn3d(job),
        toggle("Frame what it draws", "camera.fill", { on: 0.9 }),
      ),
    ),
    when(isIn3d, light),
    lookCard(),
    frameCard(when(isIn3d, column(model.antialiasToggle(), loopToggle(), model.viewsField()))),
  ),
  takes: TAKES,
  take,
};
