import { box, element, fill, part } from '../dom.js';
import { graphPanel } from './graph.js';
import { jobsPanel } from './jobs.js';
import { poolsPanel } from './pools.js';
import { sectorsPanel } from './sectors.js';

/** @import { Editor } from '../editor.js' */
/** @typedef {(editor: Editor) => {topic: string, root: HTMLElement, show: (message: any) => void}} MakePanel */

const intervalSeconds = 0.5;

/** The live panels. Only the one that is shown is subscribed. @param {Editor} editor */
export function addDock(editor) {
  const body = element('div', { class: 'dock-body', role: 'tabpanel' });
  const hold = element('input', { type: 'checkbox' });
  let unsubscribe = () => {};
  const tabs = Object.entries({ Sectors: sectorsPanel, Memory: poolsPanel, Jobs: jobsPanel, 'Render graph': graphPanel }).map(([title, make]) => {
    const { topic, root, show } = make(editor);
    const tab = element('button', { role: 'tab' }, title);
    tab.onclick = () => {
      for (const other of tabs) other.ariaSelected = `${other === tab}`;
      fill(body, root);
      hold.checked = false;
      unsubscribe();
      unsubscribe = editor.rpc.subscribe(topic, intervalSeconds, (message) => hold.checked || show(message));
    };
    return tab;
  });
  fill(part('dock'), element('header', {}, element('div', { role: 'tablist' }, ...tabs), box('grow'), element('label', { class: 'hold' }, hold, 'Hold')), body);
  tabs[0].click();
}
