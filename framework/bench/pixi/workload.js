// The workload, from the files that src/export.rs writes.

function parseWorkload(text) {
  const workload = {};
  for (const line of text.trim().split("\n")) {
    const [name, ...words] = line.split(" ");
    const values = words.map((word) => (isNaN(word) ? word : Number(word)));
    workload[name.replace("[]", "")] = name.endsWith("[]") ? values : values[0];
  }
  workload.bodies = workload.x.map((x, body) => ({
    turn: body,
    x,
    y: workload.y[body],
    tint: (workload.red[body] << 16) | (workload.green[body] << 8) | workload.blue[body],
    image: workload.image[body],
    moves: workload.moves[body] === 1,
  }));
  return workload;
}

/** A texture for each square cell. */
async function loadSheet(base64) {
  const image = new Image();
  image.src = `data:image/png;base64,${base64}`;
  await image.decode();
  const source = new PIXI.ImageSource({ resource: image, scaleMode: "nearest" });
  const side = image.height;
  const cell = (_, index) => new PIXI.Texture({ source, frame: new PIXI.Rectangle(index * side, 0, side, side) });
  return Array.from({ length: image.width / side }, cell);
}

/** Returns what moves and turns `movers` by a frame. They stand for the bodies that move, in order. */
function tumbling(workload, movers) {
  const { width, height, dt } = workload;
  const [speedX, speedY, spin] = [workload.speed_x, workload.speed_y, workload.spin].map((column) =>
    Float64Array.from(column.filter((_, body) => workload.moves[body])),
  );
  const wrapped = (place, extent) => (place < 0 ? place + extent : place > extent ? place - extent : place);
  return () => {
    for (let index = 0; index < movers.length; index++) {
      const mover = movers[index];
      mover.x = wrapped(mover.x + speedX[index] * dt, width);
      mover.y = wrapped(mover.y + speedY[index] * dt, height);
      mover.rotation += spin[index] * dt;
    }
  };
}
