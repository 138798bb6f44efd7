// A blank page in Chromium, driven through the DevTools protocol on a pipe.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";

const FLAGS = [
  "--remote-debugging-pipe",
  // Mesa, as the others have, in place of SwiftShader.
  "--use-angle=gl",
  "--ignore-gpu-blocklist",
  "--disable-gpu-watchdog",
  "--no-first-run",
  "--disable-extensions",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  // The sandbox refuses to run as root.
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

export async function openPage(profile) {
  const browser = spawn("chromium", [...FLAGS, `--user-data-dir=${profile}`, "--no-startup-window"], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const ended = once(browser, "exit");
  const messages = new EventEmitter();
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const whole = (unread + text).split("\0");
    unread = whole.pop();
    for (const message of whole.map((json) => JSON.parse(json))) {
      messages.emit(message.method ?? `reply ${message.id}`, message);
    }
  });
  const failures = Promise.race([ended, once(messages, "Inspector.targetCrashed")]);
  const next = async (name) => {
    const message = await Promise.race([once(messages, name), failures.then(() => null)]);
    if (!message) throw new Error("Chromium ended early");
    return message[0];
  };

  let lastId = 0;
  const send = async (method, params, sessionId) => {
    browser.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const { result, error } = await next(`reply ${lastId}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  };
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });

  return {
    async evaluate(expression) {
      const options = { expression, awaitPromise: true };
      const { result, exceptionDetails } = await send("Runtime.evaluate", options, sessionId);
      if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
      return result.value;
    },

    /** The timeline's events while `work` runs. */
    async trace(work) {
      const events = [];
      messages.on("Tracing.dataCollected", ({ params }) => events.push(...params.value));
      const traceConfig = { includedCategories: ["devtools.timeline"], excludedCategories: ["*"] };
      await send("Tracing.start", { traceConfig });
      await work();
      await Promise.all([next("Tracing.tracingComplete"), send("Tracing.end")]);
      return events;
    },

    async close() {
      browser.kill();
      await ended;
    },
  };
}
