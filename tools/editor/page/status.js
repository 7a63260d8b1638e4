import { fill, label, part } from './dom.js';
import { countText, timeText } from './numbers.js';

/** @import { Editor } from './editor.js' */

/** @param {import('./types.js').State} state */
function cookText({ cooking, cook }) {
  if (cooking) return `${cooking.stage}${cooking.total > 0 ? ` ${cooking.done} of ${cooking.total}` : '…'}`;
  if (!cook || cook.problem) return 'Not cooked';
  return `Cooked ${countText(cook.cooked ?? 0, 'sector')} in ${timeText(cook.seconds * 1000)}, and kept ${cook.reused}`;
}

/** @param {Editor} editor */
function hintText({ state, options }) {
  if (state.playing) return 'W A S D to move · drag to look · F to get in or out · click an entity to inspect it · Esc to stop';
  return `Drag to ${options.camera === 'fly' ? 'look' : 'orbit'} · Shift+drag to pan · W A S D Q E to fly · double-click to go into a prefab`;
}

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;

/** @param {Editor} editor */
export function addStatus(editor) {
  const [cook, hint, times] = [label('cook', ''), label('grow faint', ''), label('times', '')];
  fill(part('status'), cook, hint, times, label('faint', editor.state.view.device));
  const update = () => {
    const { state } = editor;
    cook.textContent = cookText(state);
    cook.dataset.state = state.problem || state.cook?.problem ? 'failed' : state.cooked_revision === state.revision ? 'current' : 'busy';
    hint.textContent = hintText(editor);
  };
  editor.on(['state', 'options'], update);
  update();
  editor.rpc.subscribe('frames', 1, (frames) => {
    times.textContent = `CPU ${timeText(median(frames.cpu_ms.slice(-30)))} · GPU ${timeText(median(frames.gpu_ms.slice(-30)))}`;
  });
}
