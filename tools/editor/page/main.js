import { addAssets } from './assets.js';
import { listenForKeys } from './commands.js';
import { fill, follow, part, styled } from './dom.js';
import { Editor } from './editor.js';
import { Inspector } from './inspector.js';
import { addNotices, notice } from './notices.js';
import { clamp } from './numbers.js';
import { addDock } from './panels/dock.js';
import { Connection } from './rpc.js';
import { addStatus } from './status.js';
import { addToolbar } from './toolbar.js';
import { Tree } from './tree.js';
import { Viewport } from './viewport/viewport.js';

/** @param {HTMLElement} splitter */
function letDrag(splitter) {
  const { size = '', way } = splitter.dataset;
  const [along, room] = splitter.matches('.across') ? /** @type {const} */ (['clientY', 'innerHeight']) : /** @type {const} */ (['clientX', 'innerWidth']);
  splitter.onpointerdown = (down) => {
    const pane = /** @type {HTMLElement} */ (Number(way) > 0 ? splitter.previousElementSibling : splitter.nextElementSibling);
    const start = along === 'clientY' ? pane.offsetHeight : pane.offsetWidth;
    follow(down, splitter, (event) => {
      styled(document.body, { [size]: `${clamp(start + Number(way) * (event[along] - down[along]), 31, window[room] * 0.7)}px` });
    });
  };
}

for (const splitter of document.querySelectorAll('.splitter')) letDrag(/** @type {HTMLElement} */ (splitter));
fill(part('notices'), notice('info', 'Starting the engine…'));
try {
  const rpc = await Connection.open();
  const editor = new Editor(rpc, await rpc.call('editor.state'));
  for (const add of [addToolbar, addNotices, addStatus, addAssets, addDock, listenForKeys]) add(editor);
  for (const Pane of [Tree, Inspector, Viewport]) new Pane(editor);
} catch (error) {
  fill(part('notices'), notice('error', /** @type {Error} */ (error).message));
  throw error;
}
