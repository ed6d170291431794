// The shader's editor: numbered, coloured lines under a text area, and an error at its line.
import { create, setText } from "./dom.js";
import { claim } from "./layout.js";
import { Problem } from "./service.js";
import { adjust, change, currentJob } from "./store.js";

const lines = create("div", { id: "source-lines", ariaHidden: "true" });
const source = create("textarea", {
  id: "source",
  ariaLabel: "Godot shader source",
  placeholder: "shader_type canvas_item;",
  wrap: "off",
  autocapitalize: "off",
  spellcheck: false,
});
const scroller = create("div", { className: "editor" }, create("div", {}, lines, source));

/** By their class in editor.css. */
const TOKENS = {
  comment: /\/\/.*|\/\*.*?(?:\*\/|$)/,
  keyword:
    /#\w+|\b(?:shader_type|render_mode|group_uniforms|uniform|varying|const|struct|if|else|for|while|do|switch|case|break|continue|return|discard|in|out|inout)\b/,
  type: /\b(?:void|bool|u?int|float|[biu]?vec[234]|mat[234]|[iu]?sampler\w+)\b/,
  builtin: /\b[A-Z][A-Z_\d]+\b/,
  number: /\b\d[\w.]*/,
};
const TOKEN = new RegExp(
  Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join("|"),
);
const CLASSES = ["", ...Object.keys(TOKENS)];

/** While it is true, the caret stays in sight, wherever the error is. */
let isTyping = false;
let colouredText = "";

/** @param {string} text */
function colouredLine(text) {
  // split gives plain text, then one group for each kind of token, and so on.
  const spans = text
    .split(TOKEN)
    .flatMap((piece, index) =>
      piece ? [create("span", { className: CLASSES[index % CLASSES.length] }, piece)] : [],
    );
  return create("div", {}, ...spans);
}

/**
 * Marks the line of an error in this source, and no other.
 * @param {unknown} error
 */
export function markLine(error) {
  lines.querySelector(".wrong")?.classList.remove("wrong");
  if (!(error instanceof Problem) || !error.line || error.file !== currentJob().shader_path) return;
  const line = lines.children[error.line - 1];
  if (!(line instanceof HTMLElement) || !scroller.isConnected) return;
  line.classList.add("wrong");
  line.dataset.problem = error.message.split("\n")[0];
  if (!isTyping) scroller.scrollTo(0, line.offsetTop - scroller.clientHeight / 2);
}

source.setAttribute("aria-describedby", "problem");
source.addEventListener("input", (event) => {
  isTyping = event instanceof InputEvent && event.inputType !== "insertFromPaste";
  (isTyping ? adjust : change)({ shader: source.value });
  source.scrollTo(0, 0);
});

/** @type {import("./layout.js").Control} */
export const editor = {
  element: claim(scroller, "shader", "The shader"),
  show(job) {
    const text = String(job.shader ?? "");
    isTyping &&= text === source.value;
    setText(source, text);
    if (source.value === colouredText) return;
    colouredText = source.value;
    const coloured = new DocumentFragment();
    for (const line of colouredText.split("\n")) coloured.append(colouredLine(line));
    lines.replaceChildren(coloured);
  },
};
