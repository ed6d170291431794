// The formats that can be downloaded, and the options that each has a use for.

/** @import { Job } from "./job.js" */

/**
 * @typedef {object} Format
 * @property {string} label
 * @property {string} use
 * @property {string[]} options Keys of the job's output.
 * @property {boolean} [isStill]
 * @property {string} [extension] Where it is not the format's name.
 * @property {string} [frameMark] The bytes that open a frame, if frames are sent as they finish.
 */

const ANIMATION = ["hold", "plays", "poster"];

/** @type {Record<string, Format>} */
export const FORMATS = {
  gif: {
    label: "GIF",
    use: "For mail and chat",
    options: [...ANIMATION, "matte", "dither"],
    frameMark: "\x21\xf9\x04",
  },
  mp4: {
    label: "MP4",
    use: "Video that plays anywhere",
    options: ["hold", "quality", "matte", "compression"],
  },
  webm: {
    label: "WebM",
    use: "Video with transparency",
    options: ["hold", "quality", "compression"],
  },
  webp: {
    label: "WebP",
    use: "Exact and small",
    options: [...ANIMATION, "quality", "compression"],
  },
  apng: {
    label: "APNG",
    use: "An animated PNG",
    options: [...ANIMATION, "compression"],
    frameMark: "fcTL",
  },
  png: { label: "PNG", use: "One frame, exact", options: ["compression"], isStill: true },
  jpeg: {
    label: "JPEG",
    use: "One frame, small",
    options: ["quality", "matte", "compression"],
    isStill: true,
    extension: "jpg",
  },
  sheet: {
    label: "Sheet",
    use: "All frames in one PNG",
    options: ["columns", "compression"],
    extension: "png",
  },
  zip: {
    label: "ZIP",
    use: "A PNG for each frame",
    options: ["compression"],
    frameMark: "PK\x03\x04",
  },
  raw: { label: "Raw", use: "RGBA frames, for ffmpeg", options: [] },
};

/** @param {Job} job */
export const formatOf = ({ format }) => (Object.hasOwn(FORMATS, `${format}`) ? `${format}` : "gif");

/** @param {Job} job */
export const isStill = (job) => Boolean(FORMATS[formatOf(job)].isStill);

/** @param {Job} job */
export const extensionOf = (job) => FORMATS[formatOf(job)].extension ?? formatOf(job);

/**
 * The change of format that lets a motion be seen and saved.
 * @param {Job} job
 * @returns {Job}
 */
export const moving = (job) => (isStill(job) ? { format: "gif", range: undefined } : {});
