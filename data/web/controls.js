// The panel: choices, a slider for each of the models' inputs, and the commands that would draw the same.
'use strict';

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const rounded = (value) => Number(value.toPrecision(4));
const shownModels = (state) => [state.left, state.right].filter((index) => index >= 0).map((index) => PAGE.models[index]);

function choice(id, label, options, chosen, choose) {
  const list = element('select', { id, onchange: () => choose(options[list.selectedIndex][0]) },
    ...options.map(([value, text]) => element('option', { value, textContent: text, selected: value === chosen })));
  if (chosen === null) list.selectedIndex = -1;
  return element('label', { className: 'row' }, element('span', { textContent: label }), list);
}

/** A wide range gets finer steps at its low end. A typed number may go past the slider's top, up to the input's limit. */
function slider(id, label, { min, max, unit = '', meaning = '', isWhole = false }, value, set) {
  const top = max ?? 12, power = min >= 0 && top - min >= 10 && unit !== 'degrees' ? 3 : 1;
  const placeOf = (number) => ((number - min) / (top - min)) ** (1 / power);
  const bar = element('input', { id, type: 'range', min: 0, max: 1, step: 0.001, ariaLabel: label });
  const box = element('input', { id: `${id}-number`, type: 'number', step: 'any', value: rounded(value), ariaLabel: label });
  const take = (number) => {
    const allowed = Math.min(Math.max(isWhole ? Math.round(number) : number, min), max ?? Infinity);
    box.value = allowed;
    set(allowed);
    return allowed;
  };
  bar.value = placeOf(value);
  bar.oninput = () => take(rounded(min + (top - min) * bar.value ** power));
  box.onchange = () => (bar.value = placeOf(take(Number(box.value))));
  return element('div', { className: 'row', title: meaning },
    element('span', { textContent: `${label} ` }, element('small', { textContent: unit })), bar, box);
}

function quoted(word) {
  return /^[\w.,:/+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** What these models' shaders were made with, and then the sliders: every color, and any other that has moved. */
function flagsOf(models, state) {
  const moved = models.flatMap((model) => model.inputs.flatMap(({ name, flag }) => {
    const value = state.values[state.scene][name];
    return value.length > 1 || value[0] !== model.defaults[name][0] ? [{ sets: name, words: [flag, value.map(rounded).join()] }] : [];
  }));
  const folded = models.flatMap((model) => model.flags).filter((flag) => !moved.some((other) => other.sets === flag.sets));
  return [...new Map([...folded, ...moved].map((flag) => flag.words))].flat();
}

function commandsOf(state) {
  const models = shownModels(state), numbers = (list) => list.map(rounded).join();
  const own = { hair: ['--strands', state.strands, '--curl', state.curl], eye: ['--gaze', '0,0'], sphere: [] }[state.scene];
  return [
    ['render', state.scene, '--model', ...[models[0].exact ?? []].flat(), ...models.map((model) => model.name), ...flagsOf(models, state), ...own,
      '--light', numbers([...state.light, state.irradiance]), '--ambient', state.ambient, '--camera', numbers(state.camera),
      '--zoom', rounded(state.zoom), '-o', `${state.scene}.png`],
    ['export', models[0].name, ...flagsOf(models.slice(0, 1), state), '-o', `${state.scene}.glsl`],
  ].map((words) => ['kerato', ...words].map(String).map(quoted).join(' '));
}

function showCommands(state) {
  document.getElementById('commands').replaceChildren(...commandsOf(state).flatMap((command) => {
    const text = element('pre', { textContent: command });
    const copy = () => {
      getSelection().selectAllChildren(text);
      document.execCommand('copy');  // The clipboard's newer interface is closed to a page from disk in some browsers.
    };
    return [text, element('button', { type: 'button', textContent: 'Copy', onclick: copy })];
  }));
}

function materialRows(state, update) {
  const values = state.values[state.scene], models = shownModels(state);
  const presets = Object.assign({}, ...models.map((model) => model.presets));
  const inputs = new Map(models.flatMap((model) => model.inputs).map((input) => [input.name, input]));
  const usePreset = (name) => {
    Object.assign(values, structuredClone(name in presets ? presets[name] : Object.assign({}, ...models.map((model) => model.values))));
    update({ preset: name }, true);
  };
  return [
    choice('preset', 'preset', [['', 'as exported'], ...Object.keys(presets).map((name) => [name, name])], state.preset, usePreset),
    ...[...inputs.values()].flatMap((input) => values[input.name].map((value, c, all) => {
      const suffix = all.length > 1 ? `.${'RGB'[c]}` : '';
      return slider(input.name + suffix, input.name.replaceAll('_', ' ') + suffix, input, value, (number) => {
        values[input.name][c] = number;
        document.getElementById('preset').selectedIndex = -1;
        update({ preset: null });
      });
    })),
  ];
}

/** update(changes, isNewPanel) changes the state. */
function showControls(state, update) {
  const pick = (key, label, options) => choice(key, label, options, state[key], (value) => update({ [key]: value }, true));
  const slide = (key, label, range) => slider(key, label, range, state[key], (value) => update({ [key]: value }));
  const turn = (key, i) => slider(`${key}-${i}`, `${key} ${['azimuth', 'elevation'][i]}`, { min: -180 / (i + 1), max: 180 / (i + 1), unit: 'degrees' },
    state[key][i], (value) => update({ [key]: Object.assign([...state[key]], { [i]: value }) }));
  const labelled = (table) => Object.entries(table).filter(([, item]) => item.label).map(([key, item]) => [key, item.label]);
  const heading = (textContent) => element('h2', { textContent });
  const when = (condition, ...rows) => (condition ? rows : []);
  const models = PAGE.models.flatMap((model, index) => when(model.scene === state.scene, [index, model.name]));
  const scenes = [...new Set(PAGE.models.map((model) => model.scene))];

  document.getElementById('controls').replaceChildren(
    heading('Models'),
    ...when(scenes.length > 1, choice('scene', 'scene', scenes.map((name) => [name, name]), state.scene, (name) => update(startOf(name), true))),
    pick('left', 'left', models),
    pick('right', 'right', [[-1, 'none'], ...models]),
    ...when(state.right >= 0, slide('split', 'split', { min: 0, max: 1 })),
    ...when(state.scene === 'hair',
      heading('Hair'),
      pick('mesh', 'drawn as', labelled(MESHES)),
      pick('coverage', 'coverage', [['dither', 'dither, accumulated'], ['test', 'alpha test']]),
      pick('scattering', 'multiple scattering', labelled(SCATTERING)),
      ...when(state.mesh === 'strands', slide('strands', 'strands', { min: 1, max: 30000, isWhole: true })),
      ...when(state.mesh === 'cards', slide('parallax', 'parallax', { min: 0, max: 2 })),
      ...when(state.mesh === 'cards' || state.mesh === 'mesh', slide('shift', 'shift map', { min: 0, max: 2 })),
      slide('curl', 'curl', { min: 0, max: 2 })),
    heading('Material'),
    ...materialRows(state, update),
    heading('Light'),
    turn('light', 0), turn('light', 1),
    slide('irradiance', 'irradiance', { min: 0, max: 40 }),
    ...when(state.scene !== 'eye', slide('ambient', 'ambient radiance', { min: 0, max: 2 })));
}

/** The models and the light that a scene opens with. */
function startOf(scene) {
  const [left, ...others] = PAGE.models.flatMap((model, index) => (model.scene === scene ? [index] : []));
  const right = others.find((index) => PAGE.models[index].exact === PAGE.models[left].exact) ?? others[0] ?? -1;
  const { light, irradiance, ambient } = PAGE.stages[scene];
  return { scene, left, right, light, irradiance, ambient, preset: '', camera: [0, 0], zoom: 1 };
}
