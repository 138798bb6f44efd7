// Loads the game, runs its frames, and says on the page when it has stopped.

const notice = document.getElementById("notice");
let glGeneration = 0;
let isContextLost = false;
let hasStopped = false;

/** @param {string} message */
function stop(message) {
  hasStopped = true;
  queueMicrotask(() => document.activeElement?.blur());
  hasCaret = false;
  services.keepScreenOn(false);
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

Object.assign(services, {
  fail,
  ready: () => (notice.hidden = true),
  end: () => stop("The game has ended.\nTap to play again."),
});
importObject.env.footlight_gl_generation = () => (isContextLost || gl.isContextLost() ? -1 : glGeneration);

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

// WebKit lets a page copy, share, open a link or show a keyboard only during a gesture, so the game answers one at once.
const answerGesture = () => notice.hidden && wasm_exports.frame();
for (const type of ["mouseup", "touchend"]) window.addEventListener(type, answerGesture);
window.addEventListener("keydown", (event) => /^[cx]$/.test(shortcutOf(event)) && answerGesture());

// A cache can keep the page itself, which names the build, long after a new one is out.
async function isOutdated() {
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") return false;
  const response = await fetch("VERSION.txt", { cache: "no-cache" }).catch(() => null);
  return response?.ok === true && !(await response.text()).includes(build);
}

// In place of gl.js's loader, which lets a missing import pass and shows no error on the page.
async function start() {
  // miniquad asks for the same kind of context, and so gets this one.
  if (canvas.getContext("webgl2", { antialias: false, depth: false }) === null) throw new Error("This browser has no WebGL 2.");
  if (location.protocol === "file:") throw new Error("The page must come from a web server.");
  if (await isOutdated()) return location.reload();
  const [program] = await Promise.all([download("game.wasm"), readLayout()]);
  const { instance } = await WebAssembly.instantiate(program, importObject);
  wasm_exports = instance.exports;
  wasm_memory = instance.exports.memory;
  if (instance.exports.main() !== 0) throw new Error("The game's `main` returned an error.");
  canvas.onkeydown = canvas.onkeyup = canvas.onkeypress = window.ondrop = null;
  window.addEventListener("drop", (event) => event.preventDefault());
}
start().catch((error) => fail(error.message));
