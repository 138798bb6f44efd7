// The browser's half of src/platform. It runs after miniquad's gl.js, and uses its globals:
// animation, canvas, gl, importObject, into_sapp_keycode, wasm_exports and wasm_memory.
"use strict";

(() => {
  const notice = document.getElementById("notice");
  /** @type {WakeLockSentinel | null} */
  let wakeLock = null;
  let wantsScreenOn = false;
  let glGeneration = 0;
  let isContextLost = false;
  let hasStopped = false;

  /** @type {(pointer: number, length: number) => Uint8Array} */
  const bytes = (pointer, length) => new Uint8Array(wasm_memory.buffer, pointer >>> 0, length);
  /** @type {(pointer: number, length: number) => string} */
  const text = (pointer, length) => new TextDecoder().decode(bytes(pointer, length));

  /** @param {string} message */
  function stop(message) {
    hasStopped = true;
    document.activeElement?.blur();
    wantsScreenOn = false;
    updateWakeLock();
    notice.className = "stopped";
    notice.textContent = message;
    notice.hidden = false;
    notice.onclick = () => location.reload();
  }

  /** @param {string} cause */
  function fail(cause) {
    console.error(cause);
    if (!hasStopped) stop(`The game has stopped.\n\n${cause}`);
  }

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

  Object.assign(importObject.env, {
    footlight_log(level, pointer, length) {
      const method = ["error", "warn", "info"][level - 1] ?? "debug";
      console[method]("%s", text(pointer, length));
    },
    footlight_fail: (pointer, length) => fail(text(pointer, length)),
    footlight_open_url: (pointer, length) => window.open(text(pointer, length), "_blank", "noopener"),
    footlight_locale: (pointer, capacity) =>
      new TextEncoder().encodeInto(navigator.language ?? "", bytes(pointer, capacity)).written,
    footlight_density: () => window.devicePixelRatio,
    footlight_gl_generation: () => (isContextLost || gl.isContextLost() ? -1 : glGeneration),
    footlight_utc_offset: () => -60 * new Date().getTimezoneOffset(),
    footlight_vibrate: (seconds) => navigator.vibrate?.(Math.ceil(1000 * seconds)),
    footlight_keep_screen_on(keepOn) {
      wantsScreenOn = keepOn !== 0;
      updateWakeLock();
    },
    footlight_ready() {
      notice.hidden = true;
    },
    footlight_ended: () => stop("The game has ended.\nTap to play again."),
  });

  document.addEventListener("visibilitychange", updateWakeLock);

  // Sound: each frame queues a buffer that starts on the sample where the last one ends.
  const LEAST_LEAD = 0.06;
  const MOST_LEAD = 0.6;
  /** @type {AudioContext | null} */
  let audio = null;
  let wantsSound = false;
  let queuedUntil = 0;
  let lastAskedAt = 0;
  let lead = LEAST_LEAD;
  const soundRate = () => audio?.sampleRate ?? 48000;

  // A browser lets sound start only after a gesture, and may suspend it again while the tab is hidden.
  function unlockSound() {
    if (!wantsSound || hasStopped || document.hidden || audio?.state === "running") return;
    try {
      audio ??= new AudioContext();
      audio.resume().catch(() => {});
    } catch (error) {
      wantsSound = null;
      console.warn(`there is no sound device, so the game is silent: ${error.message}`);
    }
  }
  for (const type of ["mousedown", "touchend", "keydown"]) window.addEventListener(type, unlockSound, true);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) audio?.suspend().catch(() => {});
    else if (audio !== null) unlockSound();
  });

  Object.assign(importObject.env, {
    footlight_sound_rate: soundRate,
    footlight_sound_wanted() {
      if (wantsSound === false) {
        wantsSound = true;
        if (navigator.userActivation?.hasBeenActive) unlockSound();
      }
      const now = performance.now() / 1000;
      const gap = Math.min(now - lastAskedAt, MOST_LEAD / 2);
      lastAskedAt = now;
      // Until it is unlocked, sounds run their course unheard.
      if (audio?.state !== "running") return Math.round(gap * soundRate());
      // Slow frames need more in hand, and the lead shrinks again once they are over.
      lead = Math.max(LEAST_LEAD, 2 * gap, lead - gap / 20);
      // One that started at the present time would be late by the time it is played.
      const margin = Math.max(audio.baseLatency ?? 0, 0.01);
      const frameAt = (seconds) => Math.ceil((audio.currentTime + seconds) * soundRate());
      if (queuedUntil < frameAt(margin)) queuedUntil = frameAt(2 * margin);
      return Math.max(0, frameAt(margin + lead) - queuedUntil);
    },
    footlight_sound_write(pointer, count) {
      if (count === 0 || audio?.state !== "running") return;
      const frames = new Float32Array(wasm_memory.buffer, pointer >>> 0, 2 * count);
      const buffer = audio.createBuffer(2, count, soundRate());
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let frame = 0; frame < count; frame++) channel[frame] = frames[2 * frame + side];
      }
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(audio.destination);
      source.start(queuedUntil / soundRate());
      queuedUntil += count;
    },
  });

  // Saves. src/platform/window/local_storage.rs has the numbers of the actions and failures.
  let answer = new Uint8Array();
  /** @type {((key: string, value: string) => string | null | void)[]} */
  const storageActions = [
    (key) => localStorage.getItem(key),
    (key, value) => localStorage.setItem(key, value),
    (key) => localStorage.removeItem(key),
    (start) =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(start))
        .map((key) => key.slice(start.length))
        .join("\n"),
  ];
  Object.assign(importObject.env, {
    footlight_storage(action, key, keyLength, value, length) {
      try {
        const result = storageActions[action](text(key, keyLength), text(value, length));
        answer = new TextEncoder().encode(result ?? "");
        return result === null ? -1 : answer.length;
      } catch (error) {
        return error.name === "QuotaExceededError" ? -2 : -3;
      }
    },
    footlight_storage_answer: (pointer) => bytes(pointer, answer.length).set(answer),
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

  // Typing. A phone shows its keyboard only for a field, and tells only how that field's text has changed.
  const field = document.body.appendChild(document.createElement("input"));
  // Under 16px, iOS zooms in on it.
  field.style.cssText = "position: fixed; top: 0; opacity: 0; pointer-events: none; font-size: 16px";
  Object.assign(field, { autocapitalize: "off", autocomplete: "off", spellcheck: false, tabIndex: -1 });
  let wantsKeyboard = false;
  /** @type {string[]} */
  let typed = [];

  /** @type {(value: string) => string[]} */
  const graphemes = (value) =>
    Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(value), (it) => it.segment) : [...value];

  // The space gives Backspace something to take.
  function resetField() {
    field.value = " ";
    typed = [" "];
  }

  field.addEventListener("input", (event) => {
    const now = graphemes(field.value);
    let kept = 0;
    while (kept < typed.length && typed[kept] === now[kept]) kept++;
    for (const _ of typed.slice(kept)) {
      wasm_exports.key_down(into_sapp_keycode("Backspace"), 0, false);
      wasm_exports.key_up(into_sapp_keycode("Backspace"), 0);
    }
    for (const letter of now.slice(kept).join("")) wasm_exports.key_press(letter.codePointAt(0));
    typed = now;
    if (now.length === 0 && !event.isComposing) resetField();
  });
  // 229 is the code of every key that an input method has taken.
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return;
    // Pasting is left to the browser, which hands gl.js the text.
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^Key[ACXYZ]$/.test(event.code);
    if (isShortcut || /^(Arrow.*|Backspace|Delete|End|Enter|Home|Tab)$/.test(event.key)) {
      event.preventDefault();
      resetField();
    }
    wasm_exports.key_down(into_sapp_keycode(event.code || event.key), 0, event.repeat);
  });
  field.addEventListener("keyup", (event) => {
    if (event.keyCode !== 229) wasm_exports.key_up(into_sapp_keycode(event.code || event.key), 0);
  });
  importObject.env.footlight_soft_keyboard = (show) => {
    wantsKeyboard = show !== 0;
    // Only a fresh focus brings back a keyboard that the player has put away.
    canvas.focus();
    resetField();
    if (wantsKeyboard) field.focus();
  };
  importObject.env.footlight_copy = (pointer, length) => {
    const copied = text(pointer, length);
    navigator.clipboard?.writeText(copied).catch(() => {});
    // So that the game can paste it from a menu, for which the browser would not give it back.
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", copied);
    queueMicrotask(() => window.dispatchEvent(new ClipboardEvent("paste", { clipboardData })));
  };
  // A click takes the focus to the canvas, and iOS allows a keyboard only during a gesture.
  for (const type of ["mouseup", "touchend"]) canvas.addEventListener(type, () => wantsKeyboard && field.focus());

  importObject.env.footlight_download = (name, nameLength, contents, length) => {
    const href = URL.createObjectURL(new Blob([bytes(contents, length).slice()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: text(name, nameLength) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  importObject.env.footlight_guard_page = (hasOpenTool, hasUnsavedWork) => {
    window.onbeforeunload = hasUnsavedWork ? (event) => event.preventDefault() : null;
    // The clipboard's own shortcuts must go on, or no text would be pasted.
    window.onkeydown = hasOpenTool
      ? (event) => void ((event.ctrlKey || event.metaKey) && /^Key[ADFGOSYZ]$/.test(event.code) && event.preventDefault())
      : null;
  };

  // In a portal's iframe the page can be without focus, and gl.js keeps a touch from giving it back.
  canvas.addEventListener("pointerdown", () => wantsKeyboard || canvas.focus());

  // gl.js reports only a loss of focus, and a tab that is closed or left keeps that to the end.
  /** @type {(isShown: boolean) => void} */
  const setShown = (isShown) => hasStopped || wasm_exports?.focus(isShown);
  document.addEventListener("visibilitychange", () => setShown(!document.hidden));
  window.addEventListener("pagehide", () => setShown(false));
  window.addEventListener("pageshow", (event) => event.persisted && setShown(!document.hidden));

  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this the browser never restores it.
    event.preventDefault();
    isContextLost = true;
  });
  canvas.addEventListener("webglcontextrestored", () => {
    isContextLost = false;
    glGeneration += 1;
  });

  // gl.js listens on the canvas alone, and so misses a drag that goes on outside it.
  for (const type of ["mousemove", "mouseup"]) {
    window.addEventListener(type, (event) => {
      if (!hasStopped && event.target !== canvas) canvas[`on${type}`]?.(event);
    });
  }

  // The size is checked before each frame, since the density can change with no resize event.
  const runFrame = animation;
  animation = () => {
    if (hasStopped) return;
    window.onresize = null;
    const width = Math.round(canvas.clientWidth * window.devicePixelRatio);
    const height = Math.round(canvas.clientHeight * window.devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      wasm_exports.resize(width, height);
    }
    runFrame();
  };

  // In place of gl.js's loader, which lets a missing import pass and shows no error on the page.
  async function start() {
    // The same call that miniquad makes, so it gets this context.
    if (canvas.getContext("webgl2") === null) throw new Error("This browser has no WebGL 2.");
    if (location.protocol === "file:") throw new Error("The page must come from a web server.");
    const response = await fetch("game.wasm");
    if (!response.ok) throw new Error(`game.wasm: the server answered ${response.status}.`);
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), importObject);
    wasm_exports = instance.exports;
    wasm_memory = instance.exports.memory;
    if (instance.exports.main() !== 0) throw new Error("The game's `main` returned an error.");
  }
  start().catch((error) => fail(error.message));
})();
