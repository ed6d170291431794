// A message about what the user just gave or did. It goes with the job's next change.
import { byId, create } from "./dom.js";
import { currentJob, subscribe } from "./store.js";

const box = byId("notice", HTMLElement);
const list = byId("notice-lines", HTMLElement);
const MOST_LINES = 4;

/** @type {import("./job.js").Job | undefined} */
let about;

/** @param {string[]} lines None, to take it away. */
export function tell(...lines) {
  const more = lines.length > MOST_LINES ? [`And ${lines.length - MOST_LINES} more.`] : [];
  about = currentJob();
  box.hidden = !lines.length;
  list.replaceChildren(...[...lines.slice(0, MOST_LINES), ...more].map((l) => create("p", {}, l)));
}

subscribe(() => currentJob() === about || tell());
byId("notice-close", HTMLElement).addEventListener("click", () => tell());
