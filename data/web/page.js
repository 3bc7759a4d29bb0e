// The page's state, and what the pointer does to it.
'use strict';

const FRAMES_AT_REST = 96;
const byId = (id) => document.getElementById(id);
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);

const state = {
  ...startOf(PAGE.models[0].scene),
  split: 0.5, mesh: 'strands', coverage: 'dither', scattering: 'dual', strands: 4000, curl: 1, parallax: 1, shift: 1,
  values: { hair: {}, eye: {}, sphere: {} },
};
for (const model of [...PAGE.models].reverse()) Object.assign(state.values[model.scene], structuredClone(model.values));

let renderer = null, isScheduled = false;

function showFailure(error) {
  Object.assign(byId('message'), { hidden: false, textContent: error.message });
}

function drawUntilAtRest() {
  if (isScheduled || !renderer) return;
  isScheduled = true;
  requestAnimationFrame(() => {
    isScheduled = false;
    if (renderer.frames >= FRAMES_AT_REST || renderer.targets.length === 0) return;
    try {
      renderer.draw(state);
      drawUntilAtRest();
    } catch (error) {
      showFailure(error);
    }
  });
}

/** The sun is the light's bearing from the camera's, so it is hollow when the light is behind the subject. */
function showOverlay() {
  const around = ((state.light[0] - state.camera[0] + 540) % 360) - 180;
  Object.assign(byId('sun').style, { left: `${50 + (46 * around) / 180}%`, top: `${50 - (46 * state.light[1]) / 90}%` });
  byId('sun').className = Math.abs(around) > 90 ? 'behind' : '';
  for (const side of ['left', 'right']) {
    const model = PAGE.models[state[side]];
    byId(`${side}-label`).textContent = model ? `${model.name}, ${model.operations} operations` : '';
  }
  byId('divider').hidden = state.right < 0;
  byId('divider').style.left = `${100 * state.split}%`;
}

function update(changes, isNewPanel = false) {
  Object.assign(state, changes);
  if (isNewPanel) {
    const focused = document.activeElement.id;
    showControls(state, update);
    if (focused) byId(focused)?.focus();
  }
  showOverlay();
  showCommands(state);
  if (renderer) renderer.frames = 0;
  drawUntilAtRest();
}

/** Turns the bearing `key` by these many degrees for the picture's width and height. */
function dragToTurn(handle, key, across, down) {
  handle.onpointerdown = (start) => {
    const [azimuth, elevation] = state[key], { width, height } = byId('picture').getBoundingClientRect();
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => update({
      [key]: [((((azimuth + (across * (clientX - start.clientX)) / width + 180) % 360) + 360) % 360) - 180,
        clamped(elevation + (down * (clientY - start.clientY)) / height, -89, 89)],
    });
  };
  handle.onlostpointercapture = () => {
    handle.onpointermove = null;
    showControls(state, update);
  };
}

function start() {
  const canvas = byId('picture');
  update({}, true);
  renderer = new Renderer(canvas);
  dragToTurn(canvas, 'camera', -240, 140);
  dragToTurn(byId('sun'), 'light', 180 / 0.46, -90 / 0.46);
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    update({ zoom: clamped(state.zoom * Math.exp(-0.001 * event.deltaY), 0.5, 12) });
  }, { passive: false });
  canvas.addEventListener('webglcontextlost', () => showFailure(new Error('The browser has taken WebGL away. Reload the page.')));
  new ResizeObserver(() => {
    renderer.resize(...[canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * Math.min(devicePixelRatio, 2)))));
    drawUntilAtRest();
  }).observe(canvas);
}

try {
  start();
} catch (error) {
  showFailure(error);
}
