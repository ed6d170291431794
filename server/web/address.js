// Keeps the work across reloads and links. The address holds the open tab's job, after the #, which
// a browser sends to no server. The session's storage holds every tab's.
import { filtered, formatValue, isAside, isSame, parseValue } from "./job.js";
import { currentJob, openTab, replaceJob, subscribe, work } from "./store.js";
import { Upload } from "./upload.js";

/** @import { Job } from "./job.js" */

const STORED_AS = "inkshade-work";
/** Browsers ignore, or throw at, an address that changes many times a second. */
const BETWEEN_WRITES_MS = 350;
/** Firefox refuses an address of over a megabyte. */
const LONGEST_QUERY = 1e6;

/** @type {Record<string, Job>} */
let starts = {};
let timer = 0;
let isLoading = false;

function hashOfWork() {
  const job = filtered(currentJob(), (path) => !isAside(path));
  if (isSame(job, starts[work.tab])) return `#${work.tab}`;
  const pairs = Object.entries(job).map(([path, value]) => [path, formatValue(value)]);
  const query = String(new URLSearchParams(pairs));
  return query.length > LONGEST_QUERY ? `#${work.tab}` : `#${work.tab}?${query}`;
}

/** @returns {{tab: string, job: Job} | undefined} */
function workOfHash() {
  const [, tab, query] = /^#(\w+)(?:\?(.*))?$/.exec(location.hash) ?? [];
  if (!Object.hasOwn(starts, tab)) return undefined;
  if (query === undefined) return { tab, job: starts[tab] };
  const pairs = [...new URLSearchParams(query)].map(([path, text]) => [path, parseValue(text)]);
  return { tab, job: filtered(Object.fromEntries(pairs), (path) => !isAside(path)) };
}

/** With the address as it stands, which may lag behind the work. */
function saveSession() {
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify({ ...work, hash: location.hash }));
  } catch {
    sessionStorage.removeItem(STORED_AS); // It is full, and older work must not come back.
  }
}

function writeAddress() {
  const hash = hashOfWork();
  if (timer || isLoading || hash === location.hash) return;
  history.replaceState(null, "", hash);
  saveSession();
  timer = window.setTimeout(() => {
    timer = 0;
    writeAddress();
  }, BETWEEN_WRITES_MS);
}

/** The job that it replaces is one Undo away. */
async function followAddress() {
  const linked = workOfHash();
  isLoading = true;
  await Upload.recallAll();
  isLoading = false;
  if (!linked) return openTab(work.tab);
  work.tab = linked.tab;
  replaceJob(linked.job);
}

/** @param {Record<string, Job>} startingJobs By tab; the first is open at first. */
export async function restoreWork(startingJobs) {
  starts = startingJobs;
  const saved = JSON.parse(sessionStorage.getItem(STORED_AS) ?? "{}", Upload.revive);
  work.tab = Object.hasOwn(starts, saved.tab) ? saved.tab : Object.keys(starts)[0];
  work.jobs = { ...starts, ...saved.jobs };
  subscribe(() => {
    saveSession();
    writeAddress();
  });
  if (saved.hash === location.hash) {
    await Upload.recallAll();
    openTab(work.tab);
  } else {
    await followAddress();
  }
  addEventListener("hashchange", followAddress);
}
