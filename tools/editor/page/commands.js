// What buttons, menus and keys do.
import { askForName } from './dialogs.js';
import { element, label } from './dom.js';
import { icon } from './icons.js';

/** @import { Editor } from './editor.js' */

/**
 * @typedef {object} Command
 * @property {string} title
 * @property {string} [icon] By default, the command's name.
 * @property {string[]} [keys]
 * @property {(editor: Editor) => unknown} run
 * @property {(editor: Editor) => unknown} [can]
 * @property {(editor: Editor) => boolean} [isOn]
 * @property {(editor: Editor) => string} [subject]
 */

/** @param {Editor} editor */
const canEditNodes = (editor) => editor.selection.length > 0 && !editor.state.playing;

/**
 * @param {string} title
 * @param {'tool' | 'camera'} option
 * @param {string} key
 * @returns {Command}
 */
const mode = (title, option, key) => ({
  title,
  keys: [key],
  run: (editor) => editor.choose({ [option]: title.toLowerCase() }),
  isOn: (editor) => editor.options[option] === title.toLowerCase(),
});

/**
 * @param {string} title
 * @param {'snaps' | 'isLocal' | 'isLive' | 'showsMarkers'} option
 * @param {string} key
 * @returns {Command}
 */
const toggle = (title, option, key) => ({
  title,
  keys: [key],
  run: (editor) => editor.choose({ [option]: !editor.options[option] }),
  isOn: (editor) => editor.options[option],
});

/** @param {Editor} editor */
async function group(editor) {
  const paths = editor.selection;
  const name = await askForName('Name of the new prefab', `${paths[0].split('/').at(-1)}_group`, 'Group');
  if (name) await editor.make('editor.group', { paths, name });
}

/** @param {Editor} editor */
async function rename(editor) {
  const [path] = editor.selection;
  const name = await askForName('Name of the node', path.slice(path.lastIndexOf('/') + 1), 'Rename');
  if (name) await editor.make('editor.rename', { path, name });
}

/** @type {Record<string, Command>} */
const commands = {
  save: { title: 'Save', keys: ['Ctrl+S'], run: (editor) => editor.act('editor.save'), can: (editor) => editor.state.modified },
  undo: {
    title: 'Undo',
    keys: ['Ctrl+Z'],
    run: (editor) => editor.act('editor.undo'),
    can: (editor) => editor.state.undo,
    subject: (editor) => editor.state.undo,
  },
  redo: {
    title: 'Redo',
    keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
    run: (editor) => editor.act('editor.redo'),
    can: (editor) => editor.state.redo,
    subject: (editor) => editor.state.redo,
  },
  move: mode('Move', 'tool', '1'),
  turn: mode('Turn', 'tool', '2'),
  scale: mode('Scale', 'tool', '3'),
  orbit: mode('Orbit', 'camera', 'O'),
  fly: mode('Fly', 'camera', 'V'),
  snap: toggle('Snap', 'snaps', 'X'),
  axes: toggle('Use the node\'s own axes', 'isLocal', 'L'),
  live: toggle('Keep drawing a still view', 'isLive', 'R'),
  markers: { ...toggle('Show lights and data nodes', 'showsMarkers', 'G'), icon: 'light' },
  frame: { title: 'Look at the selection', keys: ['F'], run: (editor) => editor.emit('frame'), can: (editor) => !editor.state.playing },
  play: { title: 'Play', keys: ['Ctrl+P'], run: (editor) => editor.act('editor.play'), can: (editor) => !editor.state.playing },
  stop: { title: 'Stop', keys: ['Escape', 'Ctrl+P'], run: (editor) => editor.act('editor.stop'), can: (editor) => editor.state.playing },
  deselect: { title: 'Select nothing', keys: ['Escape'], run: (editor) => editor.select([]) },
  duplicate: {
    title: 'Duplicate',
    keys: ['Ctrl+D'],
    run: (editor) => editor.make('editor.duplicate', { paths: editor.selection }),
    can: canEditNodes,
  },
  group: { title: 'Group into a prefab', keys: ['Ctrl+G'], run: group, can: canEditNodes },
  rename: { title: 'Rename', keys: ['F2'], run: rename, can: (editor) => canEditNodes(editor) && editor.selection.length === 1 },
  delete: {
    title: 'Delete',
    keys: ['Delete'],
    run: (editor) => editor.make('editor.delete', { paths: editor.selection, in_prefab: editor.options.inPrefab }),
    can: canEditNodes,
  },
  refresh: { title: 'Look in the folder again', run: (editor) => editor.findAssets() },
};

/**
 * @param {Editor} editor
 * @param {Command} command
 */
const canRun = (editor, command) => !command.can || Boolean(command.can(editor));

/**
 * It follows the editor for as long as the page lasts.
 * @param {Editor} editor
 * @param {string} name
 */
export function commandButton(editor, name, hasText = false) {
  const command = commands[name];
  const button = element('button', { 'aria-label': command.title, 'data-command': name, click: () => command.run(editor) },
    icon(command.icon ?? name), hasText && command.title);
  const update = () => {
    button.disabled = !canRun(editor, command);
    button.title = `${[command.title, command.subject?.(editor)].filter(Boolean).join(': ')}${command.keys ? ` (${command.keys[0]})` : ''}`;
    if (command.isOn) button.ariaPressed = String(command.isOn(editor));
  };
  editor.on(['state', 'selection', 'options'], update);
  update();
  return button;
}

/**
 * @param {Editor} editor
 * @param {string} name
 */
export function menuItem(editor, name) {
  const command = commands[name];
  return element('button', { role: 'menuitem', disabled: !canRun(editor, command), click: () => command.run(editor) },
    icon(command.icon ?? name), label('grow', command.title), label('faint', command.keys?.[0] ?? ''));
}

/** @param {Editor} editor */
export function listenForKeys(editor) {
  /** What a key can do depends on the answer to the key before. @type {Promise<unknown>} */
  let last = Promise.resolve();
  addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const letter = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const pressed = `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.shiftKey ? 'Shift+' : ''}${letter}`;
    const isTyping = target.matches('input[type=text], input[type=search]') || (target.matches('select') && !pressed.startsWith('Ctrl'));
    if (event.altKey || document.querySelector('dialog, .menu') || (isTyping && pressed !== 'Ctrl+S')) return;
    const bound = Object.values(commands).filter((command) => command.keys?.includes(pressed));
    if (bound.length > 0) event.preventDefault();
    if (isTyping) {
      // What is half typed is saved too.
      target.blur();
      last = last.then(() => editor.act('editor.state'));
    }
    const run = () => bound.find((command) => canRun(editor, command))?.run(editor);
    if (bound.some((command) => command.can) && pressed !== 'Escape') last = last.then(run);
    else run();
  });
}
