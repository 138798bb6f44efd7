// The files that lie beside the page.

/** It is in every address, so that no cache can give a file of another build. */
const build = document.querySelector("meta[name=build]").content;
/** Those that the game will soon read: null while they come, and false if that has failed. @type {Map<string, Uint8Array | null | false>} */
const prefetched = new Map();

/** @type {(path: string) => string} */
const addressOf = (path) => `${path.split("/").map(encodeURIComponent).join("/")}?v=${build}`;

/** @type {(path: string) => Promise<Uint8Array>} */
async function download(path) {
  const response = await fetch(addressOf(path));
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The game stands still meanwhile. Such a request can give only text. @type {(path: string) => Uint8Array} */
function downloadAtOnce(path) {
  const request = new XMLHttpRequest();
  request.open("GET", addressOf(path), false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
  const letters = request.responseText;
  // That encoding has a character for each byte, but a byte order mark overrules it.
  if (/[^\0-\x7f\uf780-\uf7ff]/.test(letters)) return new TextEncoder().encode(letters);
  const file = new Uint8Array(letters.length);
  for (let place = 0; place < file.length; place++) file[place] = letters.charCodeAt(place);
  return file;
}

services.prefetch = (path) => {
  if (!prefetched.has(path)) {
    prefetched.set(path, null);
    download(path)
      .catch(() => false)
      .then((file) => prefetched.has(path) && prefetched.set(path, file));
  }
  return prefetched.get(path) !== null;
};

importObject.env.footlight_read_file = (pointer, length) => {
  const path = text(pointer, length);
  try {
    return announce(prefetched.get(path) || downloadAtOnce(path));
  } catch (error) {
    return -announce(error.message || "the network has failed");
  } finally {
    prefetched.delete(path);
  }
};
