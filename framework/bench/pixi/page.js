// The frame loop. Frames follow each other at once, as the others' do, and none waits for the screen.

let workload, renderer, stage, update;

async function start(text, sheet) {
  workload = parseWorkload(text);
  renderer = new PIXI.WebGLRenderer();
  await renderer.init({ width: workload.width, height: workload.height, antialias: false, gcActive: false });
  stage = new PIXI.Container({ isRenderGroup: true, eventMode: "none" });
  update = (SCENES[workload.name] ?? movingScene)(workload, await loadSheet(sheet), stage);
}

function play(frame, isCompared) {
  stage.position.set(-workload.corner_x[frame - 1], -workload.corner_y[frame - 1]);
  update(frame, isCompared);
  renderer.render(stage);
}

function lastFrame() {
  for (let frame = 1; frame <= workload.frames; frame++) play(frame, frame === workload.frames);
  return renderer.canvas.toDataURL();
}

function warmUp() {
  const end = performance.now() + 1e3 * workload.warm_up_seconds;
  do {
    for (let frame = 1; frame <= workload.frames; frame++) play(frame, false);
  } while (performance.now() < end);
}

function timedRound() {
  console.timeStamp();
  for (let frame = 1; frame <= workload.frames; frame++) {
    play(frame, false);
    console.timeStamp();
  }
  if (renderer.gl.isContextLost()) throw new Error("WebGL lost its context, and so did no work");
}
