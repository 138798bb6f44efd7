// The browser's half of src/platform/window/web. `cargo footlight web` joins the scripts of this folder into one function, with
// this one first and start.js last. That runs after miniquad's gl.js, and uses its globals: animation, canvas, gl, importObject,
// wasm_exports and wasm_memory.

/** @type {(pointer: number, length: number) => Uint8Array} */
const bytes = (pointer, length) => new Uint8Array(wasm_memory.buffer, pointer >>> 0, length);
/** @type {(pointer: number, length: number) => string} */
const text = (pointer, length) => new TextDecoder().decode(bytes(pointer, length));

/** What the game can call by name, with arguments and a result in JSON. @type {Record<string, Function>} */
const services = {};
/** The `Report`s that the game has yet to take, as JSON. @type {string[]} */
const reports = [];
let answer = new Uint8Array();

/** Keeps something for the game to fetch, and gives its length. @type {(value: string | Uint8Array) => number} */
const announce = (value) => (answer = typeof value === "string" ? new TextEncoder().encode(value) : value).length;
/** Rust refuses half of a surrogate pair. @type {(value: unknown) => string} */
const toJson = (value) =>
  JSON.stringify(value ?? null, (_, it) => (typeof it === "string" ? it.replace(/\p{Cs}/gu, "\ufffd") : it));
/** @type {(report: object) => void} */
const report = (value) => void reports.push(toJson(value));
/** @type {(event: object | string) => void} */
const send = (event) => report({ Event: event });

Object.assign(importObject.env, {
  footlight_call(pointer, length) {
    const [name, ...values] = JSON.parse(text(pointer, length));
    return announce(toJson(services[name](...values)));
  },
  footlight_answer(pointer) {
    bytes(pointer, answer.length).set(answer);
    answer = new Uint8Array();
  },
  footlight_take_reports: () => (reports.length === 0 ? 0 : announce(reports.splice(0).join("\n"))),
});

/** @type {Map<string, (value: any) => void>} */
const handlers = new Map();
// What a game's own script uses.
window.footlight = {
  /** @type {(name: string, handler: (value: any) => void) => void} */
  on: (name, handler) => void handlers.set(name, handler),
  /** @type {(name: string, value: unknown) => void} */
  send: (name, value) => send({ Message: { name, json: toJson(value) } }),
};
// After the frame, so that a handler that throws cannot stop the game halfway through one.
services.message = (name, json) =>
  queueMicrotask(() =>
    handlers.has(name) ? handlers.get(name)(JSON.parse(json)) : console.warn("%s", `the page has no handler for the message \`${name}\``),
  );
