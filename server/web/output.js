// The controls for the file: its format, and the options that the format has.
import { menu, numberField, segments, textField, toggle } from "./fields.js";
import { FORMATS, formatOf } from "./formats.js";
import { claim, column, fold, grid, when } from "./layout.js";
import { currentPlan } from "./plan.js";
import { sheetGrid } from "./sheet.js";
import { change } from "./store.js";

/** @import { Job } from "./job.js" */
/** @import { Control } from "./layout.js" */

/** @param {Job} job */
const optionsOf = (job) => FORMATS[formatOf(job)].options;

/**
 * @param {string} name
 * @param {Control} control
 */
const option = (name, control) => when((job) => optionsOf(job).includes(name), control);

const choice = segments(
  "formats",
  "Format",
  Object.entries(FORMATS).map(([value, { label, use }]) => ({ value, text: label, title: use })),
  formatOf,
  (format) => change({ format, ...(!FORMATS[format].isStill && { range: undefined }) }),
);

export const formatChoice = { ...choice, element: claim(choice.element, "format", "Format") };

const numbers = grid(
  option("hold", numberField("Seconds on last frame", "output.hold", { step: 0.5, hint: () => 0 })),
  option("plays", numberField("Plays", "output.plays", { hint: () => "for ever" })),
  option(
    "quality",
    numberField("Quality", "output.quality", {
      min: 1,
      hint: (job) => (job.format === "webp" ? "exact" : 90),
    }),
  ),
  option(
    "columns",
    numberField("Columns", "output.columns", {
      min: 1,
      hint: (job) => sheetGrid(job, currentPlan()?.frames ?? 1).columns,
    }),
  ),
  option("matte", textField("Colour behind", "output.matte", "white")),
  option("compression", menu("Packing", "output.compression", { Fast: undefined, Small: "small" })),
);

export const fileOptions = when(
  (job) => optionsOf(job).length,
  fold(
    "File options",
    column(
      numbers,
      option("poster", toggle("Last frame first, for mail that shows only one", "output.poster")),
      option("dither", toggle("Gradients as grain, not as bands", "output.dither")),
    ),
  ),
);
