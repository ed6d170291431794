// The cards that most tabs have: the look's uniforms, and the frame's size, length and background.
import { colourInputs } from "./colour.js";
import { create } from "./dom.js";
import { menu, numberField, toggle } from "./fields.js";
import { card, claim, grid, holding, when } from "./layout.js";
import { fileMenu } from "./picker.js";
import { currentPlan } from "./plan.js";
import { uniformControls, uniformsOf } from "./uniforms.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */
/** @import { Control } from "./layout.js" */

/** @param {string[]} stops */
const downward = (...stops) => ({ gradient: { stops, fill_from: [0.4, 0], fill_to: [0.6, 1] } });

export const DUSK = downward("#141a4a", "#3c2a6e", "#a2497c", "#f79a6e");
export const SLATE = "#5b6894";
const BACKGROUNDS = {
  Transparent: undefined,
  White: "#ffffff",
  Paper: "#faf5e9",
  Night: "#141625",
  Slate: SLATE,
  Dusk: DUSK,
};

export const lookCard = () =>
  when((job) => uniformsOf(job).length, card("Look", uniformControls()));

/** @param {Job} job */
const isOnColour = ({ background }) => typeof background === "string" || Array.isArray(background);

function background() {
  const choice = fileMenu({
    label: "Background",
    path: "background",
    values: BACKGROUNDS,
    kinds: ["picture", "svg"],
    what: "a picture",
    also: (value) => ({ fit: value instanceof Upload ? "cover" : undefined }),
  });
  const [, , colour] = colourInputs("Background colour", "background", [1, 1, 1]);
  const row = claim(
    create("label", { className: "row" }, "Its colour"),
    "background",
    "Background",
  );
  const fits = { Stretch: undefined, Cover: "cover", Contain: "contain" };
  return [
    choice,
    when(isOnColour, holding(row, colour)),
    when((job) => job.background instanceof Upload, menu("Its fit", "fit", fits)),
  ];
}

/** @param {Job} job */
function seconds(job) {
  const plan = currentPlan();
  const frames = plan && plan.frames / (Number(job.views) || 1);
  return frames && (frames === 1 ? "still" : Number((frames / plan.fps).toFixed(2)));
}

/** @param {Control[]} more */
export function frameCard(...more) {
  return card(
    "Frame",
    grid(
      numberField("Width", "width", { min: 1, hint: () => currentPlan()?.width }),
      numberField("Height", "height", { min: 1, hint: () => currentPlan()?.height }),
      numberField("Seconds", "duration", { step: 0.5, empty: "auto", hint: seconds }),
      numberField("FPS", "fps", { step: 0.5, hint: () => currentPlan()?.fps }),
    ),
    ...background(),
    ...more,
  );
}

export const loopToggle = () => toggle("Loop without a repeated frame", "loop");
