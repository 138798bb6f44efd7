// The hidden field of src/platform/typing.rs, and the clipboard.

const field = document.body.appendChild(document.createElement("textarea"));
// Under 16px, iOS zooms in on it.
field.style.cssText = "position: fixed; width: 1px; padding: 0; border: 0; opacity: 0; pointer-events: none; font-size: 16px";
Object.assign(field, { autocapitalize: "off", inputMode: "none", tabIndex: -1 });
let hasCaret = false;
let composing = "";
/** What the game last copied, or the player last pasted. */
let clipboardText = "";
let pastedAt = -Infinity;
let isPastingByKey = false;

/** @param {boolean} is_seed */
function reportField(is_seed) {
  const open = field.value.endsWith(composing) ? composing : "";
  report({ Field: { settled: field.value.slice(0, field.value.length - open.length), composing: open, is_seed } });
}

function focusField() {
  // The focus is not taken back from a page around this one.
  if (hasCaret) field.focus();
  else if (document.hasFocus()) canvas.focus();
  // A browser scrolls a field that has the focus above its keyboard, and does not always scroll back.
  if (!hasCaret) window.scrollTo(0, 0);
}

Object.assign(services, {
  // Moving the focus calls the game, which is busy until its frame is over.
  placeField(area) {
    if (hasCaret !== (area !== null)) queueMicrotask(focusField);
    hasCaret = area !== null;
    const [left, top, , height] = (area ?? [0, 0, 0, 0]).flat().map((pixels) => `${pixels / window.devicePixelRatio}px`);
    Object.assign(field.style, { left, top, height });
  },
  seedField(seed) {
    composing = "";
    field.value = seed;
    reportField(true);
  },
  showKeyboard(show) {
    field.inputMode = show ? "text" : "none";
    // Only a fresh focus brings back a keyboard that the player has put away.
    if (show && composing === "") queueMicrotask(() => (canvas.focus(), focusField()));
  },
  copy(copied) {
    clipboardText = copied;
    navigator.clipboard?.writeText(copied).catch(() => {});
  },
  // After the player's own shortcut the text is here already. From a menu, the browser may ask the player for it.
  paste() {
    const isFresh = performance.now() - pastedAt < 1000;
    Promise.resolve(isFresh ? null : navigator.clipboard?.readText())
      .catch(() => null)
      .then((read) => send({ Paste: read ?? clipboardText }));
  },
});

field.addEventListener("compositionupdate", (event) => (composing = event.data));
field.addEventListener("compositionend", () => {
  composing = "";
  reportField(false);
});
field.addEventListener("input", () => reportField(false));
field.addEventListener("keydown", (event) => {
  // 229 is the code of every key that an input method has taken.
  if (event.isComposing || event.keyCode === 229) return;
  pressKey(event);
  if (/^[acxyz]$/.test(shortcutOf(event)) || /^(Arrow.*|Backspace|Delete|End|Enter|Home|Page.*|Tab)$/.test(event.key)) {
    event.preventDefault();
  }
});
window.addEventListener("keydown", (event) => (isPastingByKey = shortcutOf(event) === "v"), true);

// These come before gl.js's own. The page's other fields are left to the browser.
window.addEventListener(
  "paste",
  (event) => {
    event.stopImmediatePropagation();
    if (!isPastingByKey || ![canvas, field].includes(document.activeElement)) return;
    event.preventDefault();
    [clipboardText, pastedAt, isPastingByKey] = [event.clipboardData.getData("text/plain"), performance.now(), false];
  },
  true,
);

// A click takes the focus to the canvas, and iOS allows a keyboard only during a gesture.
for (const type of ["mouseup", "touchend"]) canvas.addEventListener(type, () => hasCaret && field.focus());
// In a portal's iframe the page can be without focus, and gl.js keeps a touch from giving it back.
canvas.addEventListener("pointerdown", () => hasCaret || canvas.focus());
