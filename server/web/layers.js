// A card's layers: a fold of controls for each, and its box on the preview.
import { draggableBox } from "./box.js";
import { byId, create, iconButton, inWords } from "./dom.js";
import { numberField, textField } from "./fields.js";
import { formatOf } from "./formats.js";
import { textControls } from "./handwriting.js";
import { asNumbers, layerPrefixes, layersOf, relayering, within } from "./job.js";
import { column, each, grid, holding, when } from "./layout.js";
import { fileMenu } from "./picker.js";
import { currentPlan } from "./plan.js";
import { skipToEnd } from "./player.js";
import { resettable, slider, vectorInputs } from "./sliders.js";
import { adjust, change, currentJob, notify, work } from "./store.js";
import { uniformControls } from "./uniforms.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */
/** @import { Control } from "./layout.js" */

/** The layer whose controls are open. It is no part of the work. */
let selected = -1;

/** @param {number} index */
export function selectLayer(index) {
  selected = index;
  notify();
}

export function frameSize() {
  const [{ width, height }, plan] = [currentJob(), currentPlan()];
  return [Number(width) || (plan?.width ?? 600), Number(height) || (plan?.height ?? 400)];
}

/** @param {Job} layer */
function titleOf(layer) {
  const file = Object.values(layer).find((value) => value instanceof Upload);
  const kind = ["scene", "material", "shader"].find((key) => key in layer);
  const text = String(layer["textures.main.text"] ?? "");
  return text || file?.name || inWords(String(layer.effect ?? kind ?? "model"));
}

/**
 * @param {number} index
 * @param {number} [to] None removes it.
 */
function move(index, to) {
  const layers = layersOf(currentJob());
  const [layer] = layers.splice(index, 1);
  if (to !== undefined) layers.splice(to, 0, layer);
  selected = to ?? -1;
  change(relayering(currentJob(), layers));
}

/** @param {string} prefix */
function layerControls(prefix) {
  const at = (/** @type {string} */ path) => prefix + path;
  const box = vectorInputs("Box", at("box"), ["x", "y", "width", "height"], () => [
    0,
    0,
    ...frameSize(),
  ]);
  const opacity = slider("Opacity", at("opacity"), { min: 0, max: 1, step: 0.01 }, 1);
  const hasText = (/** @type {Job} */ job) => at("textures.main.text") in job;
  const isWritten = (/** @type {Job} */ job) => job[at("effect")] === "signature";
  return column(
    when(
      hasText,
      column(
        ...textControls("Text", prefix),
        numberField("Size", at("textures.main.size"), { min: 1, hint: () => "to fit" }),
        textField("Name in the URL", at("$parameter"), "none"),
      ),
    ),
    when(
      (job) => job[at("effect")] === "texture",
      fileMenu({
        label: "Picture",
        path: at("textures.main"),
        values: {},
        kinds: ["picture", "svg"],
        what: "a picture",
      }),
    ),
    uniformControls(prefix),
    resettable("Opacity", at("opacity"), ...opacity),
    resettable("Box", at("box"), ...box),
    grid(
      numberField("Starts at, seconds", at("start"), { step: 0.1, hint: () => 0 }),
      when(isWritten, numberField("Takes, seconds", at("duration"), { step: 0.1, empty: "auto" })),
      when(
        (job) => !isWritten(job),
        numberField("Takes, seconds", at("duration"), { step: 0.1, hint: () => "the rest" }),
      ),
    ),
  );
}

/**
 * @param {{prefix: string, index: number}} place
 * @returns {Control}
 */
function layerFold({ prefix, index }) {
  const title = create("span", {});
  const summary = create("summary", {}, create("b", {}, `${index + 1}`), title);
  const details = create("details", {}, summary);
  details.ontoggle = () =>
    details.open !== (selected === index) && selectLayer(details.open ? index : -1);
  const controls = holding(details, layerControls(prefix));
  const back = iconButton("up", `Draw layer ${index + 1} earlier`, () => move(index, index - 1));
  const forth = iconButton("down", `Draw layer ${index + 1} later`, () => move(index, index + 1));
  const remove = iconButton("remove", `Remove layer ${index + 1}`, () => move(index));
  const tools = create("div", { className: "tools" }, back, forth, remove);
  let wasSelected = false;
  return {
    element: create("div", { className: "layer" }, details, tools),
    show(job) {
      title.textContent = titleOf(within(prefix, job));
      // An error may have opened it a moment ago, and so be about to select it.
      if (wasSelected !== (selected === index)) details.open = wasSelected = selected === index;
      back.disabled = index === 0;
      forth.disabled = index === layerPrefixes(job).length - 1;
      controls.show(job);
    },
  };
}

/**
 * @param {{prefix: string, index: number}} place
 * @returns {Control}
 */
function layerBox({ prefix, index }) {
  const { element, show } = draggableBox({
    label: `Layer ${index + 1}`,
    size: frameSize,
    get: () => asNumbers(currentJob()[`${prefix}box`], 4),
    set(box) {
      skipToEnd();
      adjust({ [`${prefix}box`]: box });
    },
  });
  element.dataset.number = String(index + 1);
  element.onfocus = () => selectLayer(index);
  return {
    element,
    show(job) {
      element.classList.toggle("idle", selected !== index);
      show(job);
    },
  };
}

/** @param {Job} job */
const placesOf = (job) => layerPrefixes(job).map((prefix, index) => ({ prefix, index }));

export const layerList = each(placesOf, layerFold);

export const layerBoxes = when(
  (job) => work.tab === "card" && formatOf(job) !== "sheet",
  holding(byId("boxes", HTMLElement), each(placesOf, layerBox)),
);
