// The controls for typed text, which the Signature tab and a card's layers share.
import { menu, wordsField } from "./fields.js";
import { when } from "./layout.js";
import { fileMenu } from "./picker.js";

/**
 * @param {string} label
 * @param {string} [prefix] A layer's.
 */
export function textControls(label, prefix = "") {
  const main = `${prefix}textures.main`;
  const sides = { Usual: undefined, Left: "left", Centre: "center", Right: "right" };
  return [
    wordsField(label, `${main}.text`),
    fileMenu({
      label: "Hand",
      path: `${main}.font`,
      values: { Script: undefined, Print: "print" },
      kinds: ["font"],
      what: "a font",
    }),
    menu("Weight", `${main}.weight`, { Regular: undefined, Light: 250, Bold: 700, Heavy: 950 }),
    when(
      (job) => prefix || `${main}.align` in job || String(job[`${main}.text`]).includes("\n"),
      menu("Align", `${main}.align`, sides),
    ),
  ];
}
