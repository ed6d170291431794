// Saves a job as a template for the daemon's library: its JSON, or a ZIP of that and its files.
import { saveFile } from "./dom.js";
import { layerPrefixes, under } from "./job.js";
import { drawnParts } from "./parts.js";
import { routeUrl } from "./service.js";
import { Upload } from "./upload.js";
import { zipOf } from "./zip-write.js";

/** @import { Job } from "./job.js" */

const NAME = /^[\w-]{1,64}$/;
const RESERVED = ["sig", "expires"];

/** @param {Job} job */
export const templateName = (job) => String(job.$name ?? "my-card");

/**
 * @param {Job} job
 * @returns {[string, string][]} Each parameter's name, and the path of its text.
 */
function parametersOf(job) {
  return layerPrefixes(job).flatMap((prefix) => {
    const [name, path] = [job[`${prefix}$parameter`], `${prefix}textures.main.text`];
    return name && path in job ? [[String(name), path]] : [];
  });
}

/**
 * @param {Job} job
 * @param {string} extension
 */
export function templateUrl(job, extension) {
  const query = new URLSearchParams(
    parametersOf(job).map(([name, path]) => [name, `${job[path]}`]),
  );
  const route = `templates/${encodeURIComponent(templateName(job))}.${extension}`;
  return routeUrl(query.size ? `${route}?${query}` : route);
}

/** @param {Job} job */
function checkNames(job) {
  const rule = "may have only letters, digits, - and _";
  if (!NAME.test(templateName(job))) throw new Error(`“Name” ${rule}.`);
  const names = parametersOf(job).map(([name]) => name);
  for (const [index, name] of names.entries()) {
    if (!NAME.test(name)) throw new Error(`“Name in the URL” ${rule}: ${name} has more.`);
    if (RESERVED.includes(name) || names.indexOf(name) < index)
      throw new Error(`“Name in the URL” cannot be ${name}, which is in use already.`);
  }
}

/**
 * The JSON job that the daemon makes of a form.
 * @param {Job} parts
 */
function nested(parts) {
  const root = Object.create(null);
  for (const [path, value] of Object.entries(parts)) {
    const keys = /^(includes|files|set)\.(.*)/.exec(path)?.slice(1) ?? path.split(".");
    let holder = root;
    for (const key of keys.slice(0, -1)) {
      const old = holder[key];
      if (key === "layers") holder[key] = old ?? [];
      else
        holder[key] = Object.assign(
          Object.create(null),
          typeof old === "string" ? { image: old } : old,
        );
      holder = holder[key];
    }
    holder[keys[keys.length - 1]] = value;
  }
  return root;
}

/**
 * A file that others name keeps its name, at the library's root. The rest get a folder.
 * @param {Job} parts
 * @param {string} folder
 */
function withFilesByName(parts, folder) {
  /** @type {Map<string, Blob>} */
  const files = new Map();
  const named = { ...parts };
  for (const [path, value] of Object.entries(parts)) {
    if (!(value instanceof Upload) || !value.blob) continue;
    const isLoose = path.startsWith("files.");
    // The library gives out nothing whose name starts with a dot.
    const name = value.name.replace(/^\./, "_") + (value.leftOut ? ".zip" : "");
    let place = isLoose ? value.name : `${folder}/${name}`;
    if (!isLoose && (files.get(place) ?? value.blob) !== value.blob)
      place = `${folder}/${value.id}-${name}`;
    files.set(place, value.blob);
    if (isLoose) delete named[path];
    else named[path] = `res://${place}`;
  }
  return { named, files };
}

/**
 * @param {Job} job
 * @returns {Promise<string>} What to do with it.
 */
export async function saveTemplate(job) {
  checkNames(job);
  const name = templateName(job);
  const { named, files } = withFilesByName({ ...drawnParts(job), ...under(job, "output") }, name);
  const parameters = Object.fromEntries(parametersOf(job).map(([key, path]) => [key, { path }]));
  const template = { parameters, public: job.$public === true, ...nested(named) };
  const json = new Blob([JSON.stringify(template, null, 2), "\n"], { type: "application/json" });
  if (!files.size) {
    saveFile(json, `${name}.json`);
    return `Saved ${name}.json. Put it in the templates folder of the daemon's library.`;
  }
  saveFile(await zipOf(new Map([[`templates/${name}.json`, json], ...files])), `${name}.zip`);
  return `Saved ${name}.zip. Unpack it in the daemon's library.`;
}
