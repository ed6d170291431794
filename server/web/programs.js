// What the daemon says of the things that a job draws: their uniforms, samplers, clips and nodes.
// It is asked with only the parts that decide those, so one answer serves through many edits.
import { layerPrefixes, under, within } from "./job.js";
import { Problem, inspect } from "./service.js";
import { currentJob, notify, work } from "./store.js";

/** @import { Job } from "./job.js" */
/** @import { Inspection, Listed } from "./service.js" */

const SOURCES = ["effect", "shader", "shader_path", "includes", "material", "scene", "mesh"];
const MOST_KEPT = 128;

/** @type {Map<string, Partial<Inspection>>} By the JSON of the question. */
const answers = new Map();
/** @type {Map<string, Partial<Inspection>>} By tab and layer, for while the source is wrong. */
const lastAnswers = new Map();

/**
 * @param {Job} job
 * @param {string} prefix
 * @returns {Job}
 */
function question(job, prefix) {
  const source = under(within(prefix, job), ...SOURCES);
  // Any texture will do for the effects that need one, and the user's may be slow.
  if (source.effect && source.effect !== "comic")
    return { effect: source.effect, "textures.main.text": "a", width: 16 };
  return { ...source, ...under(job, "files") };
}

/**
 * The scene that is drawn, or whose material is.
 * @param {Job} job
 */
export function sceneOf(job) {
  return /^res:\/\/.*\.tscn(?=$|::)/i.exec(String(job.scene ?? job.material))?.[0];
}

/** @param {Job} job */
const materialsQuestion = (job) => ({ material: sceneOf(job), ...under(job, "files") });

/**
 * @param {Job} job
 * @param {string} [prefix] A layer's.
 * @returns {Partial<Inspection>}
 */
export function programOf(job, prefix = "") {
  const answer = answers.get(JSON.stringify(question(job, prefix)));
  if (answer && job === currentJob()) lastAnswers.set(work.tab + prefix, answer);
  return answer ?? lastAnswers.get(work.tab + prefix) ?? {};
}

/**
 * @param {Job} job
 * @returns {Listed[]}
 */
export function materialsOfScene(job) {
  return answers.get(JSON.stringify(materialsQuestion(job)))?.materials ?? [];
}

/**
 * @param {Job} parts
 * @param {AbortSignal} signal
 * @param {boolean} mayBeRefused
 */
async function ask(parts, signal, mayBeRefused) {
  const key = JSON.stringify(parts);
  const answer =
    answers.get(key) ??
    (await inspect(parts, signal).catch((error) => {
      if (!mayBeRefused || !(error instanceof Problem) || error.status !== 422) throw error;
    }));
  const isNew = !answers.delete(key);
  if (answer) answers.set(key, answer);
  if (answers.size > MOST_KEPT) answers.delete([...answers.keys()][0]);
  if (answer && isNew) notify();
}

/**
 * A layer's refusal is left for the whole job's, which says what layer it is.
 * @param {Job} job
 * @param {AbortSignal} signal
 */
export async function learnPrograms(job, signal) {
  const layers = layerPrefixes(job);
  if (sceneOf(job)) await ask(materialsQuestion(job), signal, true);
  if (!layers.length) await ask(question(job, ""), signal, false);
  for (const prefix of layers) await ask(question(job, prefix), signal, true);
}
