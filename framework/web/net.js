// HTTP and WebSockets, for src/platform/tasks/page.rs.

/** A hidden tab has no frames, so what a socket brings meanwhile must have an end. */
const MOST_WAITING_LETTERS = 64 << 20;
/** @type {Map<number, {close: () => void, send?: (data: string | Uint8Array) => void}>} */
const lines = new Map();
let waitingLetters = 0;

/** @type {(data: Uint8Array) => string} */
function toBase64(data) {
  let letters = "";
  for (let start = 0; start < data.length; start += 8192) letters += String.fromCharCode(...data.subarray(start, start + 8192));
  return btoa(letters);
}
/** @type {(packet: {Text?: string, Bytes?: string}) => string | Uint8Array} */
const dataOf = (packet) => packet.Text ?? Uint8Array.from(atob(packet.Bytes), (letter) => letter.charCodeAt(0));

/** @type {(task: number, news: object | string) => void} */
const tell = (task, news) => void (lines.has(task) && send({ Task: { task, news } }));
/** @type {(task: number, news: object) => void} */
function tellLast(task, news) {
  tell(task, news);
  services.hangUp(task);
}

services.hangUp = (task) => {
  const line = lines.get(task);
  lines.delete(task);
  line?.close();
};
services.sendPacket = (task, packet) => void lines.get(task)?.send?.(dataOf(packet));

/** @type {(request: object, signal: AbortSignal) => Promise<object>} */
async function exchange({ method, url, headers, body, limit }, signal) {
  const data = dataOf(body);
  const response = await fetch(url, { method, headers, body: data.length > 0 ? data : null, signal });
  const [parts, reader] = [[], response.body?.getReader()];
  for (let length = 0, part; (part = (await reader?.read())?.value); parts.push(part)) {
    if ((length += part.length) > limit) return { Failed: "TooLarge" };
  }
  const whole = new Uint8Array(await new Blob(parts).arrayBuffer());
  return { Response: { status: response.status, headers: [...response.headers], body: toBase64(whole) } };
}

services.fetch = (task, request) => {
  const [control, timer] = [new AbortController(), setTimeout(tellLast, 1000 * request.seconds, task, { Failed: "TimedOut" })];
  lines.set(task, { close: () => (clearTimeout(timer), control.abort()) });
  exchange(request, control.signal)
    // A browser tells a page no more than this, and its own words can hold the URL.
    .catch(() => ({ Failed: { Network: "the request has failed, or CORS forbids it; the console says which" } }))
    .then((news) => tellLast(task, news));
};

services.connect = (task, { url, seconds, limit }) => {
  const [early, timer] = [[], setTimeout(tellLast, 1000 * seconds, task, { Failed: "TimedOut" })];
  /** @type {WebSocket | undefined} */
  let socket;
  lines.set(task, {
    close: () => (clearTimeout(timer), socket?.close(1000)),
    send: (data) => (socket.readyState === WebSocket.CONNECTING ? early.push(data) : socket.send(data)),
  });
  try {
    socket = new WebSocket(url);
  } catch {
    return tellLast(task, { Failed: { Network: "the browser refuses this URL; a page on https needs wss" } });
  }
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    clearTimeout(timer);
    early.splice(0).forEach((data) => socket.send(data));
    tell(task, "Opened");
  };
  socket.onmessage = ({ data }) => {
    const isText = typeof data === "string";
    const length = isText ? new TextEncoder().encode(data).length : data.byteLength;
    waitingLetters = (reports.length > 0 ? waitingLetters + 64 : 0) + length;
    if (length > limit) tellLast(task, { Failed: "TooLarge" });
    else if (waitingLetters > MOST_WAITING_LETTERS + limit) tellLast(task, { Failed: { Network: "the server sends faster than the game takes" } });
    else tell(task, { Packet: isText ? { Text: data } : { Bytes: toBase64(new Uint8Array(data)) } });
  };
  socket.onclose = ({ code, reason, wasClean }) =>
    tellLast(task, wasClean ? { Closed: { code, reason } } : { Failed: { Network: "the connection has failed" } });
};
