// Finding and making elements. Text only ever becomes text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function create(tag, properties, ...children) {
  const element = document.createElement(tag);
  // A browser that puts old values back in a page's fields would contradict the job.
  if (["input", "select", "textarea"].includes(tag)) element.setAttribute("autocomplete", "off");
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export const button = (text, onclick) => create("button", { onclick }, text);

/**
 * @param {string} icon A name in icons.css.
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(icon, label, onclick) {
  return create("button", { className: `icon ${icon}`, title: label, ariaLabel: label, onclick });
}

/**
 * Leaves them alone if they are there already, since an element that is moved loses the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
}

/**
 * The caret goes to the end of what differs, as after Undo in an editor.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 */
export function setText(field, text) {
  const old = field.value;
  if (old === text) return;
  field.value = text;
  if (field !== document.activeElement || field.selectionStart === null) return;
  let tail = 0;
  while (tail < old.length && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  field.setSelectionRange(text.length - tail, text.length - tail);
}

/**
 * Has the browser save a file.
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const link = create("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

/** @param {string} name A key of the API, or a uniform. */
export const inWords = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
