// A job as a curl command for a POSIX shell. Text is quoted twice: for curl, and for the shell.
import { partText } from "./job.js";
import { partName } from "./service.js";
import { Upload } from "./upload.js";

/** What means nothing to curl's -F, which reads files for @ and <, and options after a ;. */
const PLAIN_VALUE = /^[\w#.,[\]-][\w#.,:/[\]-]*( [\w#.,[\]-]+)*$/;
const LONGEST_ARGUMENT = 200;

/** @param {string} word */
function quote(word) {
  return /^\w[\w.,:/=@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} path
 * @param {unknown} value
 */
function partArgument(path, value) {
  if (value instanceof Upload) {
    const isPlain = /^\w[\w.-]*$/.test(value.name);
    const name = isPlain ? value.name : `"./${value.name.replace(/["\\]/g, "\\$&")}"`;
    return `-F ${quote(`${partName(path)}=@${name}`)}`;
  }
  const text = partText(value);
  return `${PLAIN_VALUE.test(text) ? "-F" : "--form-string"} ${quote(`${partName(path)}=${text}`)}`;
}

/** @param {string} text */
function hereDocument(text) {
  let end = "END";
  while (text.includes(end)) end += "_";
  return ` <<'${end}'\n${text.replace(/\n$/, "")}\n${end}`;
}

/** @param {Upload} folder */
function zipCommand({ name, leftOut = [] }) {
  const place = /^\w/.test(name) ? name : `./${name}`;
  return `zip -qr - ${quote(place)} -x ${leftOut.map(quote).join(" ")} |\n`;
}

/**
 * Standard input carries a folder, zipped; or else a shader or pen data, which can outgrow an
 * argument.
 * @param {import("./job.js").Job} parts
 * @param {{url: string, fileName: string, needsKey: boolean}} call
 */
export function curlCommand(parts, { url, fileName, needsKey }) {
  const folder = parts.files instanceof Upload && parts.files.leftOut ? parts.files : undefined;
  const long = Object.keys(parts).find(
    (path) =>
      /(^|\.)(shader|strokes)$/.test(path) &&
      !(parts[path] instanceof Upload) &&
      partText(parts[path]).length > LONGEST_ARGUMENT,
  );
  const piped = folder ? "files" : long;
  const words = Object.entries(parts).map(([path, value]) =>
    path === piped
      ? `-F ${quote(`${partName(path)}=${folder ? "@" : "<"}-`)}`
      : partArgument(path, value),
  );
  const key = needsKey ? ['-H "Authorization: Bearer $INKSHADE_KEY"'] : [];
  const command = wrap([`curl --fail-with-body ${quote(url)}`, ...key, ...words, `-o ${fileName}`]);
  if (folder) return zipCommand(folder) + command;
  return long ? command + hereDocument(partText(parts[long])) : command;
}

/** @param {string[]} words */
function wrap(words) {
  const WIDTH = 88;
  /** @type {string[]} */
  const lines = [];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && longer.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.join(" \\\n  ");
}
