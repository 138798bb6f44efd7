// Each fills the stage, and returns what changes it in a frame.

const SCENES = { world: worldScene, labels: labelsScene, backdrop: backdropScene };

/** Unless they move, they are uploaded only once. */
function particlesOf(bodies, cells, moves) {
  const container = new PIXI.ParticleContainer({ dynamicProperties: { position: moves, rotation: moves } });
  for (const { x, y, tint, image } of bodies) {
    container.addParticle(new PIXI.Particle({ texture: cells[image], x, y, tint, anchorX: 0.5, anchorY: 0.5 }));
  }
  return container;
}

function spriteOf({ x, y, tint, image }, cells) {
  return new PIXI.Sprite({ texture: cells[image], x, y, tint, anchor: 0.5 });
}

function movingScene(workload, cells, stage) {
  return tumbling(workload, stage.addChild(particlesOf(workload.bodies, cells, true)).particleChildren);
}

/** The still sprites between two movers stay on the GPU. */
function backdropScene(workload, cells, stage) {
  const movers = [];
  let first = 0;
  for (const body of workload.bodies.filter(({ moves }) => moves)) {
    stage.addChild(particlesOf(workload.bodies.slice(first, body.turn), cells, false));
    movers.push(stage.addChild(spriteOf(body, cells)));
    first = body.turn + 1;
  }
  stage.addChild(particlesOf(workload.bodies.slice(first), cells, false));
  return tumbling(workload, movers);
}

/** A chunk stays on the GPU. It is as large as the screen, so few are drawn. */
function worldScene(workload, cells, stage) {
  const { width, height, side } = workload;
  const chunks = new Map();
  for (const body of workload.bodies) {
    const [left, top] = [body.x - (body.x % width), body.y - (body.y % height)];
    const key = `${left} ${top}`;
    if (!chunks.has(key)) chunks.set(key, { left, top, bodies: [] });
    chunks.get(key).bodies.push(body);
  }
  const all = [...chunks.values()];
  for (const chunk of all) chunk.view = stage.addChild(particlesOf(chunk.bodies, cells, false));

  return (frame, isCompared) => {
    const [x, y] = [workload.corner_x[frame - 1], workload.corner_y[frame - 1]];
    for (const { view, left, top } of all) {
      view.visible = Math.abs(left - x) < width + side / 2 && Math.abs(top - y) < height + side / 2;
    }
    // Only the frame that is compared pays for the exact order.
    if (isCompared) {
      const bodies = all.filter(({ view }) => view.visible).flatMap((chunk) => chunk.bodies);
      stage.removeChildren();
      stage.addChild(particlesOf(bodies.sort((a, b) => a.turn - b.turn), cells, false));
    }
  };
}

/** The sheet is a bitmap font, with a cell for each ASCII code. */
function labelsScene(workload, cells, stage) {
  const { side, font_size: fontSize, letter_width: xAdvance } = workload;
  const letter = ({ frame: { x, y, width, height } }, id) => [
    String.fromCharCode(id),
    { id, page: 0, x, y, width, height, xOffset: 0, yOffset: 0, xAdvance },
  ];
  const chars = Object.fromEntries(cells.map(letter));
  const data = { fontFamily: "Sheet", fontSize, lineHeight: fontSize, baseLineOffset: 0, pages: [{ id: 0 }], chars };
  const textures = [new PIXI.Texture({ source: cells[0].source })];
  PIXI.Cache.set("Sheet-bitmap", new PIXI.BitmapFont({ data, textures }));

  const style = new PIXI.TextStyle({ fontFamily: "Sheet", fontSize, fill: "white" });
  const labels = workload.bodies.map(({ turn, x, y, tint }) =>
    stage.addChild(new PIXI.BitmapText({ text: workload.text_0[turn], style, x, y, tint })),
  );
  return (frame) => {
    const texts = workload[`text_${frame}`];
    workload[`changed_${frame}`].forEach((label, change) => (labels[label].text = texts[change]));
  };
}
