// The inputs for a colour. The browser's picker has eight bits and nothing above 1, so it only ever
// sets the hue and shade: the opacity, and the strength of a glow, have inputs of their own.
import { clamp, create } from "./dom.js";
import { showNumber } from "./fields.js";
import { asNumbers } from "./job.js";
import { adjust, currentJob } from "./store.js";

/** @import { Control } from "./layout.js" */

const probe = create("canvas", {}).getContext("2d");

/**
 * @param {unknown} value A colour of the API.
 * @returns {number[]} Red, green, blue and alpha, where 1 is full.
 */
export function channelsOf(value) {
  const numbers = asNumbers(value, 4) ?? asNumbers(value, 3);
  if (numbers) return [...numbers, 1].slice(0, 4);
  if (!probe) return [0, 0, 0, 1];
  probe.fillStyle = "#000";
  probe.fillStyle = String(value);
  const css = String(probe.fillStyle); // #rrggbb, or rgba(r, g, b, a)
  const bytes = css.startsWith("#")
    ? [1, 3, 5].map((at) => parseInt(css.slice(at, at + 2), 16))
    : (css.match(/[\d.]+/g) ?? []).map(Number);
  return [...bytes.slice(0, 3).map((byte) => byte / 255), bytes[3] ?? 1];
}

/** @param {number[]} channels */
export function hexOf(channels) {
  const bytes = channels.map((channel) => Math.round(255 * clamp(channel, 0, 1)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {string} label
 * @param {string} path
 * @param {number[]} usual Three channels, or four for an opacity too.
 * @returns {Control[]}
 */
export function colourInputs(label, path, usual) {
  function current() {
    const [red, green, blue, alpha] = channelsOf(currentJob()[path] ?? usual);
    const strength = Math.max(red, green, blue, 1);
    return { shade: [red, green, blue].map((channel) => channel / strength), strength, alpha };
  }

  /** @param {Partial<ReturnType<typeof current>>} changes */
  function set(changes) {
    const { shade, strength, alpha } = { ...current(), ...changes };
    const rgb = shade.map((channel) => channel * strength);
    const fitsHex = channelsOf(hexOf(rgb)).every((c, i) => Math.abs(c - [...rgb, alpha][i]) < 1e-5);
    const numbers = [...rgb, alpha].slice(0, usual.length).map((c) => Number(c.toFixed(5)));
    adjust({ [path]: fitsHex ? hexOf(rgb) : numbers });
  }

  const picker = create("input", { type: "color", ariaLabel: label });
  picker.oninput = () => set({ shade: channelsOf(picker.value).slice(0, 3) });
  const opacity = create("input", { type: "range", max: "1", step: "0.01" });
  opacity.title = opacity.ariaLabel = `Opacity of ${label}`;
  opacity.hidden = usual.length < 4;
  opacity.oninput = () => set({ alpha: opacity.valueAsNumber });
  const glow = create("input", { type: "number", min: "1", step: "any" });
  glow.title = glow.ariaLabel = `Strength of ${label}`;
  glow.oninput = () => glow.valueAsNumber >= 1 && set({ strength: glow.valueAsNumber });

  function showGlow() {
    glow.hidden = Math.max(...usual, current().strength) <= 1;
    if (glow !== document.activeElement) showNumber(glow, current().strength);
  }
  return [
    { element: opacity, show: () => (opacity.value = String(current().alpha)) },
    { element: glow, show: showGlow },
    { element: picker, show: () => (picker.value = hexOf(current().shade)) },
  ];
}
