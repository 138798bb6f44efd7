// The screen, links, sharing, gamepads and the log.

/** @type {WakeLockSentinel | null} */
let wakeLock = null;
let wantsScreenOn = false;

// A browser drops the lock when the tab is hidden, and may refuse it at any time.
async function updateWakeLock() {
  const isHeld = wakeLock !== null && !wakeLock.released;
  if (wantsScreenOn && !isHeld && !document.hidden) {
    const granted = await navigator.wakeLock?.request("screen").catch(() => null);
    wakeLock?.release();
    wakeLock = granted ?? null;
  }
  if (!wantsScreenOn) wakeLock?.release();
}
document.addEventListener("visibilitychange", updateWakeLock);

Object.assign(services, {
  log: (level, line) => console[{ ERROR: "error", WARN: "warn", INFO: "info" }[level] ?? "debug"]("%s", line),
  locale: () => navigator.language,
  openUrl: (url) => void window.open(url, "_blank", "noopener"),
  vibrate: (seconds) => navigator.vibrate?.(Math.ceil(1000 * seconds)),
  share: (text) => void navigator.share?.({ text }).catch(() => {}),
  keepScreenOn(keepOn) {
    wantsScreenOn = keepOn;
    updateWakeLock();
  },
  guardPage(hasOpenTool, hasUnsavedWork) {
    window.onbeforeunload = hasUnsavedWork ? (event) => event.preventDefault() : null;
    // The clipboard's own shortcuts must go on, or no text would be pasted.
    window.onkeydown = hasOpenTool ? (event) => void (/^[adfgosyz]$/.test(shortcutOf(event)) && event.preventDefault()) : null;
  },
});
Object.assign(importObject.env, {
  footlight_density: () => window.devicePixelRatio,
  footlight_utc_offset: () => -60 * new Date().getTimezoneOffset(),
});

// Gives a bit for each button that is down, or -1 for no pad.
importObject.env.footlight_read_pad = (index, pointer) => {
  let pad;
  try {
    pad = navigator.getGamepads?.()[index];
  } catch {
    // A portal's iframe may forbid it.
  }
  if (!pad?.connected) return -1;
  new Float32Array(wasm_memory.buffer, pointer >>> 0, 4).set(pad.axes.slice(0, 4));
  return pad.buttons.slice(0, 16).reduce((bits, button, bit) => bits | (button.pressed << bit), 0);
};

importObject.env.footlight_download = (name, nameLength, contents, length) => {
  const href = URL.createObjectURL(new Blob([bytes(contents, length).slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: text(name, nameLength) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
