// What the user must know: lasting notices under the toolbar, and a passing one when a call fails.
import { element, fill, label, part } from './dom.js';
import { icon } from './icons.js';

/** @import { Editor } from './editor.js' */

const failureMilliseconds = 8000;

/**
 * @param {'error' | 'warning' | 'info'} kind
 * @param {string} text
 * @param {Record<string, () => unknown>} actions
 */
export function notice(kind, text, actions = {}) {
  return element('div', { class: `notice ${kind}`, role: 'alert' }, icon('warning'), label('grow', text),
    ...Object.entries(actions).map(([title, click]) => element('button', { class: 'framed', click }, title)));
}

/** @param {Editor} editor */
export function addNotices(editor) {
  let shown = '';
  const update = () => {
    const { files, recovered, cook } = editor.state;
    const problem = editor.state.problem ?? cook?.problem;
    const conflicts = files.filter((file) => file.conflict).map((file) => file.name).join(', ');
    const wanted = JSON.stringify([problem, conflicts, recovered]);
    if (wanted === shown) return;
    shown = wanted;
    const revert = () => editor.act('editor.revert');
    fill(part('notices'),
      problem != null && notice('error', `The view is out of date. ${problem}`),
      conflicts !== '' && notice('warning', `${conflicts} has changed on disk, and so has your copy.`, {
        'Take what is on disk': revert,
        'Save mine over it': () => editor.act('editor.save', { overwrite: true }),
      }),
      recovered && conflicts === '' && notice('info', 'Unsaved work from last time is back.', {
        'Drop it': revert,
        'Save it': () => editor.act('editor.save'),
      }));
  };
  editor.on(['state'], update);
  update();

  editor.on(['failure'], (message) => {
    document.querySelector('.passing')?.remove();
    const passing = notice('error', message, { Close: () => passing.remove() });
    passing.classList.add('passing');
    document.body.append(passing);
    setTimeout(() => passing.remove(), failureMilliseconds);
  });
  editor.rpc.addEventListener('close', () => {
    fill(part('notices'), notice('error', 'The editor has stopped. Your work is kept: run sprawl edit again, and open the address that it prints.'));
    document.body.classList.add('closed');
  });
}
