import { commandButton } from './commands.js';
import { box, element, fill, label, part } from './dom.js';
import { icon } from './icons.js';
import { countText, rounded, sizeText } from './numbers.js';

/** @import { Editor } from './editor.js' */
/** @import { Assets, Placeable, Vector } from './types.js' */
/** @typedef {Placeable & {icon: string, detail: string}} Entry */

const dragType = 'application/x-sprawl-asset';
const mostShown = 300;
/** How far over the ground a node's origin starts, in metres. A box is centred on it. */
const startingHeights = new Map([['light', 3], ['decal', 0]]);

/**
 * @param {Editor} editor
 * @param {Placeable} asset
 * @param {Vector} ground
 * @param {string} into
 */
export function placeAsset(editor, { name, keys, include, height = 0 }, [x, y, z], into = '') {
  const position = [x, y + height, z].map((lane) => rounded(lane));
  return editor.make('editor.place', { name, keys: { ...keys, position }, include, into, label: `Place ${name}` });
}

/**
 * @param {HTMLElement} target
 * @param {(asset: Placeable, event: DragEvent) => void} take
 */
export function takeDrops(target, take) {
  target.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes(dragType)) return;
    event.preventDefault();
    target.classList.add('drop');
  };
  target.ondragleave = () => target.classList.remove('drop');
  target.ondrop = (event) => {
    event.preventDefault();
    target.classList.remove('drop');
    take(JSON.parse(event.dataTransfer?.getData(dragType) ?? ''), event);
  };
}

/**
 * @param {Assets} assets
 * @returns {Record<string, Entry[]>}
 */
const shelvesOf = ({ prefabs, models, types, templates }) => ({
  Prefabs: prefabs.map(({ name, file, nodes, included }) => ({
    name, icon: 'prefab', keys: { prefab: name }, include: included ? undefined : file, detail: `${countText(nodes, 'node')} · ${file}`,
  })),
  Models: models.map(({ file, bytes }) => ({
    name: file.replace(/^.*\/|\.[^.]*$/g, '') || 'model', icon: 'mesh', keys: { model: file }, detail: `${sizeText(bytes)} · ${file}`,
  })),
  Entities: templates.map((name) => ({ name, icon: 'entity', keys: { type: 'entity', template: name }, height: 0.5, detail: '' })),
  Nodes: types.map(({ name, keys }) => ({
    name, icon: name, keys: { type: name, ...keys }, height: startingHeights.get(name) ?? 0.5, detail: '',
  })),
});

/** @param {Editor} editor */
export function addAssets(editor) {
  const filter = element('input', { type: 'search', placeholder: 'Filter', 'aria-label': 'Filter the assets' });
  const list = box('scroll');
  fill(part('assets'), element('header', {}, element('h2', {}, 'Assets'), commandButton(editor, 'refresh')), box('search', filter), list);

  const lineOf = (/** @type {Entry} */ entry) => element('div', {
    class: 'line asset',
    draggable: 'true',
    tabindex: 0,
    title: 'Drag it into the view or onto an instance, or double-click',
    'data-asset': entry.name,
    dragstart: (event) => event.dataTransfer.setData(dragType, JSON.stringify(entry)),
    dblclick: () => editor.emit('place', entry),
    keydown: (event) => event.key === 'Enter' && editor.emit('place', entry),
  }, icon(entry.icon), label('name', entry.name), label('faint grow detail', entry.detail));

  const update = () => fill(list, ...Object.entries(shelvesOf(editor.assets)).flatMap(([title, entries]) => {
    const found = entries.filter(({ name, detail }) => `${name} ${detail}`.toLowerCase().includes(filter.value.toLowerCase()));
    if (found.length === 0) return [];
    return [
      element('h3', {}, title, label('count', `${found.length}`)),
      ...found.slice(0, mostShown).map(lineOf),
      found.length > mostShown && box('empty', 'Filter to see the rest.'),
    ];
  }));
  filter.oninput = update;
  editor.on(['assets'], update);
  addEventListener('focus', () => editor.findAssets());
}
