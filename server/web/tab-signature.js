// The Signature tab: a typed name, the pad's strokes, or a file.
import { cropAndTurn } from "./crop.js";
import { create } from "./dom.js";
import { menu, numberField, row, segments } from "./fields.js";
import { frameCard, lookCard } from "./frame.js";
import { textControls } from "./handwriting.js";
import { filtered, isUnder, removing } from "./job.js";
import { isBase30, kindOf, ofKind } from "./kinds.js";
import { card, column, fixed, when } from "./layout.js";
import { pad } from "./pad.js";
import { choosingFile, fileList, picker } from "./picker.js";
import { change, currentJob } from "./store.js";

/** @import { Job } from "./job.js" */
/** @import { Upload } from "./upload.js" */

const MAIN = "textures.main";
const PEN_WIDTH = `${MAIN}.pen_width`;
const FILE_PATHS = ["scan", "image", "svg", "strokes"].map((source) => `${MAIN}.${source}`);
const TAKES = "Signature takes a picture of handwriting, an SVG, pen data or a font.";

/** @type {Record<string, Job>} Each way to sign, with nothing given yet. */
const EMPTY = { type: { [`${MAIN}.text`]: "" }, draw: { [`${MAIN}.strokes`]: [] }, upload: {} };

/** @param {Job} job */
function wayOf(job) {
  if (`${MAIN}.text` in job) return "type";
  return Array.isArray(job[`${MAIN}.strokes`]) ? "draw" : "upload";
}

/**
 * The changes that set the handwriting aside, and bring back that of another way to sign.
 * @param {string} way
 * @param {Job} job
 * @param {Job} [instead] Of what was set aside.
 * @returns {Job}
 */
function switching(way, job, instead) {
  const own = filtered(job, (path) => isUnder(path, MAIN) && path !== PEN_WIDTH);
  const next = instead ?? (way === wayOf(job) ? own : (job[`~${way}`] ?? EMPTY[way]));
  const emptied = removing(own, MAIN);
  return { [`~${wayOf(job)}`]: own, [`~${way}`]: undefined, ...emptied, ...Object(next) };
}

/**
 * @param {string} source
 * @param {Upload | string} value
 * @param {Job} job
 */
export const writingFrom = (source, value, job) =>
  switching("upload", job, { [`${MAIN}.${source}`]: value });

/** @param {Upload} upload */
async function sourceOf(upload) {
  const kind = kindOf(upload);
  if (kind) return { picture: "scan", svg: "svg", strokes: "strokes" }[String(kind)];
  return isBase30((await upload.blob?.slice(0, 100).text()) ?? "") ? "strokes" : undefined;
}

/** @type {import("./picker.js").Taker} */
async function take(uploads, job) {
  for (const upload of uploads) {
    const source = await sourceOf(upload);
    if (source) return { changes: writingFrom(source, upload, job), used: [upload] };
  }
  const [font] = ofKind(uploads, "font");
  if (!font) return { changes: {}, used: [] };
  return {
    changes: { ...switching("type", job), ...choosingFile(`${MAIN}.font`, font) },
    used: [font],
    notes:
      wayOf(job) === "type" ? [] : [`${font.name} is a font, so it now writes the typed name.`],
  };
}

/** @returns {import("./layout.js").Control} */
function timingToggle() {
  const [scan, image] = FILE_PATHS;
  const input = create("input", { type: "checkbox" });
  input.oninput = () => {
    const [from, to] = input.checked ? [scan, image] : [image, scan];
    change({ [from]: undefined, [to]: currentJob()[from], [`${MAIN}.direction`]: undefined });
  };
  const element = row("It is a timing texture already", "$timing", input);
  return { element, show: (job) => (input.checked = image in job) };
}

/** @param {Job} job */
const filePaths = (job) => FILE_PATHS.filter((path) => path in job);
const chooser = picker({
  text: "Drop a scan, a photo or an SVG",
  hint: "Or pen data, as JSON or base30",
  className: "large",
  kinds: ["picture", "svg", "strokes", "font"],
  takes: TAKES,
  take,
});

const upload = column(
  when((job) => !filePaths(job).length, fixed(chooser)),
  fileList(filePaths, (_, job) => switching("upload", job, {})),
  when(
    (job) => `${MAIN}.scan` in job || `${MAIN}.image` in job,
    column(cropAndTurn, timingToggle()),
  ),
  when(
    (job) => `${MAIN}.scan` in job || `${MAIN}.svg` in job,
    menu("Written", `${MAIN}.direction`, { "Left to right": undefined, "Right to left": "rtl" }),
  ),
);

const WAYS = [
  { value: "type", text: "Type", control: column(...textControls("Your name")) },
  { value: "draw", text: "Draw", control: pad },
  { value: "upload", text: "Upload", control: upload },
];

/** @type {import("./tabs.js").Tab} */
export const signatureTab = {
  title: "Signature",
  start: {
    effect: "signature",
    [`${MAIN}.text`]: "Ada Lovelace",
    duration: "auto",
    format: "gif",
    "output.hold": 1.5,
  },
  panel: column(
    card(
      "Your signature",
      segments("ways", "How to sign", WAYS, wayOf, (way) => change(switching(way, currentJob()))),
      ...WAYS.map(({ value, control }) => when((job) => wayOf(job) === value, control)),
      when((job) => !(`${MAIN}.image` in job), numberField("Pen width", PEN_WIDTH, { step: 0.5 })),
    ),
    lookCard(),
    frameCard(),
  ),
  lacks(job) {
    const way = wayOf(job);
    if (way === "type") return String(job[`${MAIN}.text`]).trim() ? "" : "Type your name.";
    if (way === "draw")
      return String(job[`${MAIN}.strokes`])
        ? ""
        : "Sign on the pad, and watch it write itself here.";
    return filePaths(job).length ? "" : "Drop a picture of your signature anywhere on this page.";
  },
  takes: TAKES,
  take,
};
