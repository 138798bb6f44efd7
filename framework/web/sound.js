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
