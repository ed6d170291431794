// The parts of the job that no control is showing, so that nothing is sent unseen; and a way to add
// any key of the API.
import { button, create, iconButton } from "./dom.js";
import { valueInput } from "./fields.js";
import { isAside, parseValue } from "./job.js";
import { buttons, claim, claimants, each, fold, holding } from "./layout.js";
import { drawnParts } from "./parts.js";
import { change, work } from "./store.js";
import { TABS } from "./tabs.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */

/** The tab, or the stage, stands for these. */
const IMPLIED = /^(layers\.\d+\.)?(effect|shader_path)$|^camera\.(orbit|fill)$/;

/**
 * @param {Job} job
 * @returns {string[]}
 */
function unclaimed(job) {
  const shown = claimants().filter((element) => !list.element.contains(element));
  const paths = new Set(shown.map(({ dataset }) => dataset.path));
  return Object.keys(drawnParts(job)).filter(
    (path) => !paths.has(path) && !IMPLIED.test(path) && !TABS[work.tab].implies?.test(path),
  );
}

const list = each(
  (job) => unclaimed(job).map((path) => ({ path, file: job[path] instanceof Upload && job[path] })),
  ({ path, file }) => {
    const name = create("code", {}, file ? `${path}: ${file.name}` : path);
    const element = claim(create("div", { className: "row key" }, name), path, path);
    const control = holding(element, ...(file ? [] : [valueInput(path, path)]));
    element.append(iconButton("remove", `Remove ${path}`, () => change({ [path]: undefined })));
    return control;
  },
);

const field = create("input", {
  type: "text",
  ariaLabel: "A key and its value",
  placeholder: "camera.fov=30",
  pattern: "[^=]+=.*",
  title: "A key of the API, then = and its value",
  required: true,
  spellcheck: false,
  onkeydown: ({ key }) => key === "Enter" && add(),
});

function add() {
  const [, path, text] = /^\s*([^=]*[^=\s])\s*=\s*(.*)$/.exec(field.value) ?? [];
  if (!field.reportValidity() || !path || isAside(path)) return;
  field.value = "";
  change({ [path]: parseValue(text) });
}

const folded = fold("Other keys of the job", list, buttons(field, button("Add", add)));
folded.element.classList.add("card");
folded.element.id = "other-keys";

/** @type {import("./layout.js").Control} It must be shown after all other controls. */
export const otherKeys = {
  element: folded.element,
  show(job) {
    folded.show(job);
    const summary = folded.element.querySelector("summary");
    if (summary) summary.dataset.count = String(list.element.children.length || "");
  },
};
