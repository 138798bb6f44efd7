// Keys, in place of gl.js's handlers, which lose some and cancel pasting.

/** Browsers scroll, search or move the focus on these. */
const BROWSER_KEYS = /^(Arrow.*|Backspace|Tab|Space|Page.*|Home|End|F\d|F10)$/;
/** What each key types by itself, as far as that is known. @type {Record<string, string>} */
const letters = {};
/** @type {Set<string>} */
const heldKeys = new Set();

/** From a `KeyboardEvent`'s code to the name of a `Key`. @type {(code: string) => string} */
const keyName = (code) =>
  ({ Quote: "Apostrophe", ContextMenu: "Menu" })[code] ??
  code.replace(/^(Key|Arrow)/, "").replace(/^(Meta|OS)/, "Super").replace(/^(.+)(Left|Right)$/, "$2$1");

/** The letter of a shortcut, or "". Windows reports AltGr, which types, as Control with Alt. @type {(event: KeyboardEvent) => string} */
function shortcutOf(event) {
  if (!event.metaKey && (!event.ctrlKey || event.altKey)) return "";
  return (/^[ -~]$/.test(event.key) ? event.key : keyName(event.code)).toLowerCase();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  // A phone's keyboard gives no codes.
  const key = keyName(event.code || event.key);
  const isOneLetter = [...event.key].length === 1;
  if (isOneLetter && !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) letters[key] = event.key;
  heldKeys.add(key);
  if (event.key !== "Escape") send({ KeyDown: key });
  else if (!event.repeat) send("Back");
}

function releaseKeys() {
  for (const key of heldKeys) send({ KeyUp: key });
  heldKeys.clear();
}

canvas.addEventListener("keydown", (event) => {
  pressKey(event);
  const types = [...event.key].length === 1 && shortcutOf(event) === "";
  if (types) send({ Char: event.key });
  if ((types && !event.altKey) || BROWSER_KEYS.test(event.code)) event.preventDefault();
});
window.addEventListener("keyup", (event) => {
  const key = keyName(event.code || event.key);
  if (heldKeys.delete(key)) send({ KeyUp: key });
  // macOS reports no key that comes up while Command is held.
  if (event.key === "Meta") releaseKeys();
});
// The right button is the game's. With Shift, Firefox opens its menu unasked, and keys then come up unseen.
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("mousedown", (event) => event.button === 2 && event.shiftKey && releaseKeys());

services.layout = () => letters;

/** Only Chromium tells, and not in every iframe. */
async function readLayout() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => null);
  for (const [code, letter] of layout ?? []) letters[keyName(code)] = letter;
}
