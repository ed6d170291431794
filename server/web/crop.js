// Crops and turns a scan. The box is on the picture as it was given, since the crop comes first.
import { draggableBox } from "./box.js";
import { create, iconButton } from "./dom.js";
import { asNumbers } from "./job.js";
import { column, fixed, holding, when } from "./layout.js";
import { resettable, slider, vectorInputs } from "./sliders.js";
import { adjust, change, currentJob, notify } from "./store.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */

const [CROP, ROTATE] = ["textures.main.crop", "textures.main.rotate"];
const LONGEST_SIDE = 900;
const canvas = create("canvas", { role: "img", ariaLabel: "Your picture" });
const holder = create("div", { className: "crop" }, canvas);

/** @type {{blob?: Blob, size?: number[]}} It has no size if the browser cannot decode it. */
let picture = {};

/** @param {Blob} blob */
async function decode(blob) {
  const bitmap = await createImageBitmap(blob).catch(() => undefined);
  if (!bitmap || picture.blob !== blob) return;
  const { width, height } = bitmap;
  const scale = Math.min(LONGEST_SIDE / Math.max(width, height), 1);
  [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  holder.style.setProperty("--aspect", String(width / height));
  picture.size = [width, height];
  notify();
}

/** @param {Job} job */
function isDecoded(job) {
  const file = job["textures.main.scan"] ?? job["textures.main.image"];
  const blob = file instanceof Upload ? file.blob : undefined;
  if (blob !== picture.blob) {
    picture = { blob };
    if (blob) decode(blob);
  }
  return picture.size;
}

function turnRight() {
  const degrees = (Number(currentJob()[ROTATE]) || 0) + 90;
  change({ [ROTATE]: (degrees > 180 ? degrees - 360 : degrees) || undefined });
}

const box = draggableBox({
  label: "The part to keep",
  size: () => picture.size ?? [1, 1],
  get: () => asNumbers(currentJob()[CROP], 4),
  set: (crop) => adjust({ [CROP]: crop }),
});
const whole = () => picture.size && [0, 0, ...picture.size];

export const cropAndTurn = column(
  when(isDecoded, holding(create("div", { className: "crop-well" }), holding(holder, box))),
  resettable("Crop", CROP, ...vectorInputs("Crop", CROP, ["x", "y", "width", "height"], whole)),
  resettable(
    "Turn",
    ROTATE,
    ...slider("Turn", ROTATE, { min: -45, max: 45, step: 0.5 }, 0),
    fixed(iconButton("turn", "Turn right by 90°", turnRight)),
  ),
);
