// `node main.mjs LIBRARY FOLDER [PICTURE]` saves the last frame, or else prints the CPU milliseconds of each.
//
// The time is that of the page's thread alone, which ends where a WebGL call is queued. It leaves out the GPU
// process, and so the driver, as well as the compositor and V8's other threads. PixiJS costs at least this.

import { readFileSync, writeFileSync } from "node:fs";
import { openPage } from "./browser.mjs";

const [library, folder, picture] = process.argv.slice(2);
const scripts = ["workload.js", "scenes.js", "page.js"].map((name) => new URL(name, import.meta.url));
const files = [readFileSync(`${folder}/workload.txt`, "utf8"), readFileSync(`${folder}/sheet.png`, "base64")];

const page = await openPage(`${folder}/profile`);
try {
  for (const script of [library, ...scripts]) await page.evaluate(readFileSync(script, "utf8"));
  await page.evaluate(`start(...${JSON.stringify(files)})`);
  if (picture) {
    writeFileSync(picture, (await page.evaluate("lastFrame()")).split(",")[1], "base64");
  } else {
    await page.evaluate("warmUp()");
    // A page cannot read its thread's clock, but a trace has it, in microseconds.
    const events = await page.trace(() => page.evaluate("timedRound()"));
    const laps = events.filter(({ name }) => name === "TimeStamp").map(({ tts }) => tts);
    console.log(laps.slice(1).map((lap, frame) => (lap - laps[frame]) / 1e3).join(" "));
  }
} finally {
  await page.close();
}
