// A sprite sheet's grid, and a small likeness of the sheet for the preview.

/** @typedef {{columns: number, rows: number}} Grid */

const LONGEST_SIDE = 1600;

/**
 * As the daemon lays it out.
 * @param {import("./job.js").Job} job
 * @param {number} frames
 * @returns {Grid}
 */
export function sheetGrid(job, frames) {
  const views = Number(job.views);
  const usual = Math.ceil(views > 1 ? frames / views : Math.sqrt(frames));
  const given = Number(job["output.columns"]);
  const columns = given >= 1 ? Math.floor(given) : usual;
  return { columns, rows: Math.ceil(frames / columns) };
}

/**
 * Sizes the canvas, and rules it.
 * @param {HTMLCanvasElement} canvas
 * @param {Grid} grid
 * @param {{width: number, height: number}} frame
 * @returns {(index: number, bitmap: ImageBitmap) => void} Draws a frame in its cell.
 */
export function startSheet(canvas, { columns, rows }, frame) {
  const scale = Math.min(LONGEST_SIDE / Math.max(columns * frame.width, rows * frame.height), 1);
  const [width, height] = [frame.width * scale, frame.height * scale];
  [canvas.width, canvas.height] = [Math.ceil(columns * width), Math.ceil(rows * height)];
  const context = canvas.getContext("2d");
  return (index, bitmap) => {
    if (!context) return;
    const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
    const lineWidth = Math.max(canvas.width / (canvas.clientWidth || canvas.width), 1);
    Object.assign(context, { lineWidth, strokeStyle: "#8a8da0", imageSmoothingQuality: "high" });
    context.drawImage(bitmap, x, y, width, height);
    context.strokeRect(x, y, width, height);
  };
}
