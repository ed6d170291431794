// The playground starts here. Whenever the job changes, every part of the page is shown it.
import { restoreWork } from "./address.js";
import { showCommand } from "./command.js";
import { byId, setChildren } from "./dom.js";
import "./drop.js";
import { segments } from "./fields.js";
import { isSame } from "./job.js";
import { layerBoxes } from "./layers.js";
import { showOrbit } from "./orbit.js";
import { otherKeys } from "./other-keys.js";
import { fileOptions, formatChoice } from "./output.js";
import { showPlayer } from "./player.js";
import { showPreview } from "./preview.js";
import * as store from "./store.js";
import { cardTab } from "./tab-card.js";
import { comicTab } from "./tab-comic.js";
import { modelTab } from "./tab-model.js";
import { shaderTab } from "./tab-shader.js";
import { signatureTab } from "./tab-signature.js";
import { TABS } from "./tabs.js";

Object.assign(TABS, {
  signature: signatureTab,
  comic: comicTab,
  model: modelTab,
  shader: shaderTab,
  card: cardTab,
});

const tabChoice = segments(
  "tabs",
  "What to draw",
  Object.entries(TABS).map(([value, { title }]) => ({ value, text: title })),
  () => store.work.tab,
  store.openTab,
);
const [undo, redo, restart] = ["undo", "redo", "restart"].map((id) => byId(id, HTMLButtonElement));

function show() {
  const [job, { panel, start }] = [store.currentJob(), TABS[store.work.tab]];
  document.body.dataset.tab = store.work.tab;
  setChildren(byId("settings", HTMLElement), [panel.element, otherKeys.element]);
  for (const control of [tabChoice, panel, layerBoxes, formatChoice, fileOptions, otherKeys])
    control.show(job);
  undo.disabled = !store.canUndo();
  redo.disabled = !store.canRedo();
  restart.disabled = isSame(job, start);
  for (const follow of [showOrbit, showPlayer, showCommand, showPreview]) follow(job);
}

/** @param {KeyboardEvent} event A field's own Undo knows nothing of samples, drops or sliders. */
function undoByKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (event.target instanceof Element && event.target.closest("dialog, .buttons > input")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? store.redo : store.undo)();
}

byId("tabs-place", HTMLElement).replaceWith(tabChoice.element);
byId("formats-place", HTMLElement).replaceWith(formatChoice.element);
byId("options-place", HTMLElement).replaceWith(fileOptions.element);
undo.addEventListener("click", store.undo);
redo.addEventListener("click", store.redo);
restart.addEventListener("click", () => store.replaceJob(TABS[store.work.tab].start));
document.addEventListener("keydown", undoByKey);
store.subscribe(show);

await restoreWork(Object.fromEntries(Object.entries(TABS).map(([name, t]) => [name, t.start])));
// A newcomer can just type. On a touch screen, that would raise the keyboard over the page.
if (
  store.work.tab === "signature" &&
  restart.disabled &&
  matchMedia("(not (pointer: coarse))").matches
)
  document.querySelector("textarea")?.select();
