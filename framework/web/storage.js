// Saves. src/platform/window/web/local_storage.rs has the numbers of the actions and failures.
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
      return result === null ? -1 : announce(result ?? "");
    } catch (error) {
      return error.name === "QuotaExceededError" ? -2 : -3;
    }
  },
});
