// A box over a picture, which is moved and resized by dragging or with the arrow keys.
import { clamp, create } from "./dom.js";

/** @import { Control } from "./layout.js" */

const HANDLES = ["n", "e", "s", "w", "nw", "ne", "se", "sw"];
const SNAP_PIXELS = 5;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Along one axis.
 * @param {number[]} span Its start and length.
 * @param {"start" | "end" | "both" | "neither"} held
 * @param {number} by
 * @param {number} room
 * @param {number} snap How near the middle it must be to go there.
 */
function dragged([start, length], held, by, room, snap) {
  const end = start + length;
  if (held === "neither") return [start, length];
  if (held === "end") return [start, clamp(Math.round(length + by), 1, room - start)];
  if (held === "start") {
    const moved = clamp(Math.round(start + by), 0, end - 1);
    return [moved, end - moved];
  }
  const centred = (room - length) / 2;
  const wanted = Math.abs(start + by - centred) < snap ? centred : start + by;
  return [clamp(Math.round(wanted), 0, room - length), length];
}

/**
 * @param {number[]} box
 * @param {string} handle Its sides, as points of the compass; or none, for the whole box.
 * @param {number[]} by
 * @param {number[]} size
 * @param {number} snap
 */
function draggedBox(box, handle, by, size, snap) {
  const [[x, width], [y, height]] = ["we", "ns"].map(([first, last], axis) => {
    const side = handle.includes(first) ? "start" : handle.includes(last) ? "end" : "neither";
    return dragged([box[axis], box[axis + 2]], handle ? side : "both", by[axis], size[axis], snap);
  });
  return [x, y, width, height];
}

/**
 * Its parent must be just as large as the picture.
 * @param {{label: string, size: () => number[], get: () => number[] | undefined,
 *   set: (box: number[]) => void}} options In the picture's pixels. No box is all of it.
 * @returns {Control}
 */
export function draggableBox({ label, size, get, set }) {
  const current = () => get() ?? [0, 0, ...size()];
  const element = create(
    "div",
    { className: "box", tabIndex: 0, role: "application" },
    ...HANDLES.map((className) => create("i", { className })),
  );
  element.ariaLabel = `${label}: arrows move it, and with Shift resize it`;

  element.onpointerdown = (down) => {
    if (down.button !== 0 || !element.parentElement) return;
    const handle =
      down.target instanceof HTMLElement && down.target !== element ? down.target : null;
    const scale = size()[0] / element.parentElement.getBoundingClientRect().width;
    const box = current();
    element.setPointerCapture(down.pointerId);
    element.onpointermove = ({ clientX, clientY, pointerId }) => {
      const by = [(clientX - down.clientX) * scale, (clientY - down.clientY) * scale];
      if (pointerId === down.pointerId && by.some(Boolean))
        set(draggedBox(box, handle?.className ?? "", by, size(), SNAP_PIXELS * scale));
    };
  };
  element.addEventListener("lostpointercapture", () => (element.onpointermove = null));
  element.onkeydown = (event) => {
    const stride = Math.ceil(Math.max(...size()) / 1000);
    const by = ARROWS[event.key]?.map((sign) => sign * stride);
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    set(draggedBox(current(), event.shiftKey ? "se" : "", by, size(), 0));
  };

  return {
    element,
    show() {
      const shares = current().map((value, index) => value / size()[index % 2]);
      const [left, top, width, height] = shares.map((share) => `${100 * share}%`);
      // A small box lies over a large one, so that both can be reached.
      const zIndex = Math.round(1000 * (1 - Math.min(shares[2] * shares[3], 1)));
      Object.assign(element.style, { left, top, width, height, zIndex });
    },
  };
}
