/** @import { Editor } from '../editor.js' */
/** @import { Camera } from './camera.js' */

/**
 * While the viewport has the focus, keys fly the camera or go to the game. They count by place, and not by letter.
 * @param {Editor} editor
 * @param {HTMLElement} viewport
 * @param {Camera} camera
 * @param {() => void} onMove
 * @returns {(extra: object) => void} Sends the game what is held, and more.
 */
export function listenForHeldKeys(editor, viewport, camera, onMove) {
  /** @type {Set<string>} */
  const held = new Set();
  /** @type {(more: string, less: string) => number} */
  const axis = (more, less) => Number(held.has(more)) - Number(held.has(less));
  const way = () => [axis('KeyD', 'KeyA'), axis('KeyE', 'KeyQ'), axis('KeyW', 'KeyS')];
  const isFast = () => held.has('ShiftLeft') || held.has('ShiftRight');

  const tellGame = (extra = {}) => {
    const [right, , forward] = way();
    // The game may have stopped meanwhile.
    editor.rpc.call('game.input', { forward, right, fast: isFast(), ...extra }).catch(() => {});
  };

  let isFlying = false;
  const fly = async () => {
    isFlying = true;
    for (let before = performance.now(); way().some(Boolean) && !editor.state.playing;) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      camera.fly(way().map((lane) => lane * (isFast() ? 4 : 1) * Math.min(now - before, 100) / 1000));
      before = now;
      onMove();
    }
    isFlying = false;
  };

  const changed = (extra = {}) => (editor.state.playing ? tellGame(extra) : isFlying || fly());
  viewport.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    held.add(event.code);
    changed({ jump: event.code === 'Space', use: event.code === 'KeyF' });
  };
  viewport.onkeyup = (event) => held.delete(event.code) && changed();
  viewport.onblur = () => {
    held.clear();
    changed();
  };
  return tellGame;
}
