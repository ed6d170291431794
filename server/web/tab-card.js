// The Card tab: layers on a background, to download or to save as a template.
import { button, create } from "./dom.js";
import { textField, toggle } from "./fields.js";
import { extensionOf } from "./formats.js";
import { DUSK, frameCard, loopToggle } from "./frame.js";
import { filtered, isSame, isUnder, layersOf, relayering, under, within } from "./job.js";
import { ofKind } from "./kinds.js";
import { frameSize, layerList, selectLayer } from "./layers.js";
import { buttons, card, column, fixed } from "./layout.js";
import { tell } from "./notice.js";
import { drawnParts } from "./parts.js";
import { choosingFile, picker } from "./picker.js";
import { explain } from "./problem.js";
import { learnPrograms } from "./programs.js";
import { change, currentJob, work } from "./store.js";
import { checkIsWhole, whatIsLacking } from "./tabs.js";
import { saveTemplate, templateUrl } from "./template.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */
/** @import { Taker } from "./picker.js" */

const TAKES = "Card takes pictures, a font for its text, or a model.";
const OF_THE_FRAME =
  "width height duration frames fps time loop views background fit files includes";
const LONGEST_WAIT_MS = 30_000;

/**
 * @param {string} text
 * @param {string} colour
 * @returns {Job}
 */
function textLayer(text, colour) {
  return {
    effect: "signature",
    "textures.main.text": text,
    "uniforms.style": "flat",
    "uniforms.signature_color": colour,
    duration: "auto",
  };
}

/**
 * Each new box is a little off the last, so that none hides another.
 * @param {Job} job
 * @param {Job[]} fresh
 */
function adding(job, ...fresh) {
  const [layers, [width, height]] = [layersOf(job), frameSize()];
  const placed = fresh.map((layer, index) => {
    const step = 0.1 + 0.06 * ((layers.length + index) % 6);
    const box = [step * width, step * height, width / 2, height / (layer.duration ? 4 : 2)];
    return layer.effect === "halftone" ? layer : { ...layer, box: box.map(Math.round) };
  });
  return relayering(job, [...layers, ...placed]);
}

/**
 * @param {Job} layer
 * @param {Job} [more] Changes that go with it.
 */
function add(layer, more) {
  change({ ...adding(currentJob(), layer), ...more });
  selectLayer(layersOf(currentJob()).length - 1);
}

/** In the colour of the text that is there, which suits the background. */
function addText() {
  const colours = layersOf(currentJob()).flatMap((l) => l["uniforms.signature_color"] ?? []);
  const colour = colours.filter((value) => typeof value === "string").at(-1);
  add(textLayer("Your words", colour ?? "#2b4bb5"));
}

/** @param {string} tab */
async function addFromTab(tab) {
  const job = work.jobs[tab];
  const lacking = whatIsLacking(job, tab);
  if (lacking) return tell(`That tab has nothing to draw yet. ${lacking}`);
  await learnPrograms(job, AbortSignal.timeout(LONGEST_WAIT_MS));
  const parts = drawnParts(job);
  if (work.tab !== "card") return;
  const [files, own] = [under(parts, "files"), under(currentJob(), "files")];
  const isArchived = "files" in files || "files" in own;
  if (isArchived && [files, own].every((each) => Object.keys(each).length) && !isSame(files, own))
    return tell("A card can draw from one folder or ZIP, and has other files already.");
  const layer = filtered(parts, (path) => !isUnder(path, ...OF_THE_FRAME.split(" ")));
  const includes = Object.entries(within("includes.", parts)).map(async ([name, file]) => [
    name,
    file instanceof Upload ? await file.blob?.text() : file,
  ]);
  if (includes.length) layer.includes = Object.fromEntries(await Promise.all(includes));
  add(layer.effect === "signature" ? { ...layer, duration: parts.duration || 0 } : layer, files);
}

/** @param {Upload} file */
const pictureLayer = (file) => ({ effect: "texture", "textures.main": file });

/** @type {Taker} */
function takePictures(uploads, job) {
  const used = ofKind(uploads, "picture", "svg");
  return { changes: adding(job, ...used.map(pictureLayer)), used };
}

/** @type {Taker} The first photo that a card gets is its background. */
function take(uploads, job) {
  const [pictures, models] = [ofKind(uploads, "picture", "svg"), ofKind(uploads, "model")];
  const [photo] = job.background instanceof Upload ? [] : ofKind(pictures, "picture");
  const texts = Object.keys(job).filter((path) => path.endsWith(".textures.main.text"));
  const [font] = texts.length ? ofKind(uploads, "font") : [];
  const changes = adding(
    job,
    ...pictures.filter((picture) => picture !== photo).map(pictureLayer),
    ...models.map((mesh) => ({ mesh })),
  );
  if (photo) Object.assign(changes, choosingFile("background", photo), { fit: "cover" });
  for (const path of font ? texts : [])
    Object.assign(changes, choosingFile(path.replace(/text$/, "font"), font));
  return { changes, used: [...pictures, ...models, ...(font ? [font] : [])] };
}

function fromTabMenu() {
  const tabs = ["Signature", "Comic", "Model", "Shader"].map((t) => new Option(t, t.toLowerCase()));
  const menu = create("select", { ariaLabel: "Add another tab's work as a layer" });
  menu.append(create("option", { hidden: true, selected: true }, "From a tab"), ...tabs);
  menu.onchange = () => {
    addFromTab(menu.value).catch((error) => tell(explain(error)));
    menu.selectedIndex = 0;
  };
  return menu;
}

async function save() {
  try {
    checkIsWhole(currentJob());
    tell(await saveTemplate(currentJob()));
  } catch (error) {
    tell(explain(error));
  }
}

const url = create("code", { id: "template-url" });
const adders = buttons(
  button("Text", addText),
  picker({ text: "Picture", kinds: ["picture", "svg"], takes: TAKES, take: takePictures }),
  button("Halftone", () => add({ effect: "halftone" })),
  fromTabMenu(),
);
adders.element.classList.add("adders");

/** @type {import("./tabs.js").Tab} */
export const cardTab = {
  title: "Card",
  start: {
    width: 600,
    height: 400,
    background: DUSK,
    ...relayering({}, [
      {
        ...textLayer("Happy birthday", "#ffd9a0"),
        "textures.main.font": "print",
        box: [140, 70, 320, 60],
        duration: 1,
      },
      { ...textLayer("Ada", "#fffaf0"), box: [90, 140, 420, 170], start: 1, $parameter: "name" },
    ]),
    duration: "auto",
    format: "gif",
    "output.hold": 3,
    "output.dither": true,
  },
  panel: column(
    card("Layers", layerList, fixed(create("h3", {}, "Add")), adders),
    frameCard(loopToggle()),
    card(
      "Template",
      fixed(create("p", {}, "Saved in the daemon's library, this card is drawn by its URL.")),
      textField("Name", "$name", "my-card"),
      toggle("Anyone may call it, without a key", "$public"),
      { element: url, show: (job) => (url.textContent = templateUrl(job, extensionOf(job))) },
      buttons(button("Save as a template", save)),
    ),
  ),
  implies:
    /^layers\.\d+\.(shader|includes|mesh|scene|material|textures\.main\.(strokes|scan|svg))$/,
  lacks(job) {
    const layers = layersOf(job);
    const empty = layers.findIndex((layer) => !String(layer["textures.main.text"] ?? "-").trim());
    return !layers.length
      ? "Add a layer."
      : empty < 0
        ? ""
        : `Type the text of layer ${empty + 1}.`;
  },
  takes: TAKES,
  take,
};
