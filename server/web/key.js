// The API key: asked for when the daemon wants one, and kept until the tab closes.
import { byId } from "./dom.js";

const STORED_AS = "inkshade-key";
const dialog = byId("key-dialog", HTMLDialogElement);
const field = byId("key", HTMLInputElement);

/** @type {Promise<boolean> | undefined} It stays once the dialog is dismissed. */
let asking;

export const hasKey = () => sessionStorage.getItem(STORED_AS) !== null;

/** Whether the daemon is known to want one. */
export const needsKey = () => hasKey() || asking !== undefined;

/** @returns {Record<string, string>} */
export function keyHeaders() {
  return hasKey() ? { Authorization: `Bearer ${sessionStorage.getItem(STORED_AS)}` } : {};
}

async function ask() {
  byId("key-note", HTMLElement).textContent = hasKey()
    ? "That key was refused. Try another."
    : "It stays in this tab, and out of the commands that you copy.";
  field.value = dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (!dialog.returnValue) return false;
  sessionStorage.setItem(STORED_AS, field.value);
  asking = undefined;
  dispatchEvent(new Event("keygiven"));
  return true;
}

/**
 * Once it is dismissed, the dialog does not come back under the user's typing.
 * @returns {Promise<boolean>} Whether one was given.
 */
export const askForKey = () => (asking ??= ask());

/** For a press of a button that needs the key. */
export function allowAskingForKey() {
  if (!dialog.open) asking = undefined;
}

byId("key-later", HTMLElement).addEventListener("click", () => dialog.close());
