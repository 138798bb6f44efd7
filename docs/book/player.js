// A game is megabytes, so it is fetched only when the reader asks for it.
for (const button of document.querySelectorAll("button[data-game]")) {
  button.addEventListener("click", () => {
    const frame = document.createElement("iframe");
    Object.assign(frame, { src: button.dataset.game, title: button.title, allow: "autoplay; gamepad" });
    // A game that does not have the focus is paused.
    frame.addEventListener("load", () => frame.contentDocument.querySelector("canvas").focus());
    button.replaceWith(frame);
  });
}
