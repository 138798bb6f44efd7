// The probe's page: a shop, and a count of what is drawn.
footlight.on("buy", ({ product }) => footlight.send("bought", { product, coins: 100 }));

const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
WebGL2RenderingContext.prototype.drawElementsInstanced = function (...values) {
  window.draws = (window.draws ?? 0) + 1;
  draw.apply(this, values);
};

// Firefox's console escapes what it prints.
if (window.dump) console.info = (_, line) => dump(`${line}\n`);
