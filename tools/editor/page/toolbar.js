import { commandButton } from './commands.js';
import { box, element, fill, label, menuOf, part } from './dom.js';
import { icon } from './icons.js';

/** @import { Editor } from './editor.js' */

/** @type {Record<string, {option: 'moveStep' | 'turnStep' | 'scaleStep', unit: string, steps: number[]}>} */
const snapSteps = {
  move: { option: 'moveStep', unit: ' m', steps: [0.01, 0.1, 0.25, 0.5, 1, 5, 10] },
  turn: { option: 'turnStep', unit: '°', steps: [1, 5, 15, 45, 90] },
  scale: { option: 'scaleStep', unit: ' ×', steps: [0.01, 0.1, 0.25, 0.5] },
};

/** @param {Editor} editor */
function stepMenu(editor) {
  const holder = box('step');
  const update = () => {
    const { option, unit, steps } = snapSteps[editor.options.tool];
    fill(holder, menuOf({ 'aria-label': 'Snapping step' }, steps.map((step) => [`${step}`, step + unit]), `${editor.options[option]}`,
      (step) => editor.choose({ [option]: Number(step) })));
  };
  editor.on(['options'], update);
  update();
  return holder;
}

/** @param {Editor} editor */
function viewControls(editor) {
  const { hour, weather, quality } = editor.state.view;
  /** @type {(method: string, params: object) => Promise<void>} */
  const set = (method, params) => editor.act(method, params).then(() => editor.emit('view'));
  const clock = label('clock', '');
  const slider = element('input', { type: 'range', min: 0, max: 23.75, step: 0.25, value: hour, 'aria-label': 'Time of day' });
  const showTime = () => {
    const minutes = slider.valueAsNumber * 60;
    clock.textContent = [Math.floor(minutes / 60), minutes % 60].map((count) => `${count}`.padStart(2, '0')).join(':');
  };
  slider.oninput = showTime;
  slider.onchange = () => set('environment.set', { hour: slider.valueAsNumber });
  showTime();
  return [
    clock,
    slider,
    menuOf({ 'aria-label': 'Weather' }, [['clear', 'Clear'], ['rain', 'Rain'], ['fog', 'Fog']], weather,
      (chosen) => set('environment.set', { weather: chosen })),
    menuOf({ 'aria-label': 'Quality' }, [['low', 'Low quality'], ['medium', 'Medium quality'], ['high', 'High quality']], quality,
      (chosen) => set('quality.set', { quality: chosen })),
  ];
}

/** @param {Editor} editor */
export function addToolbar(editor) {
  const buttons = (/** @type {string[]} */ ...names) => names.map((name) => commandButton(editor, name));
  const title = label('file', editor.state.world);
  fill(part('toolbar'),
    box('brand', icon('city'), title),
    box('tools', ...buttons('save', 'undo', 'redo')),
    box('tools', box('segments', ...['move', 'turn', 'scale'].map((name) => commandButton(editor, name, true))), ...buttons('axes')),
    box('tools', commandButton(editor, 'snap', true), stepMenu(editor)),
    box('tools grow running', commandButton(editor, 'play', true), commandButton(editor, 'stop', true)),
    box('tools', ...viewControls(editor)));
  const update = () => {
    const { world, modified, playing } = editor.state;
    document.title = `${modified ? '• ' : ''}${world} - Sprawl`;
    title.classList.toggle('modified', modified);
    document.body.classList.toggle('playing', playing);
  };
  editor.on(['state'], update);
  update();
}
