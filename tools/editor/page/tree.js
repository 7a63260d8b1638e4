import { placeAsset, takeDrops } from './assets.js';
import { commandButton, menuItem } from './commands.js';
import { showMenu } from './dialogs.js';
import { box, element, fill, label, part, styled } from './dom.js';
import { mostSelected } from './editor.js';
import { icon } from './icons.js';

/** @import { Editor } from './editor.js' */
/** @import { Row } from './types.js' */

const pageRows = 200;

/** @param {string} path */
const parentOf = (path) => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** The world's nodes, and those of each instance that is open. */
export class Tree {
  #editor;
  #list = element('div', { class: 'scroll', role: 'tree', tabindex: 0, 'aria-multiselectable': 'true' });
  #filter = element('input', { type: 'search', placeholder: 'Filter', 'aria-label': 'Filter the nodes' });
  /** How many rows each open instance shows. The world's path is empty. */
  #open = new Map([['', pageRows]]);
  /** @type {{row: Row, line: HTMLElement}[]} */
  #shown = [];
  #loads = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const buttons = ['duplicate', 'group', 'delete'].map((name) => commandButton(editor, name));
    fill(part('tree'), element('header', {}, element('h2', {}, 'World'), ...buttons), box('search', this.#filter), this.#list);
    this.#filter.oninput = () => this.#load();
    this.#list.onkeydown = (event) => this.#walk(event);
    editor.on(['document'], () => this.#load());
    editor.on(['selection'], () => this.#reveal());
    this.#load();
  }

  async #load() {
    const load = ++this.#loads;
    const lists = new Map(await Promise.all([...this.#open].map(async ([path, limit]) => {
      const asked = this.#editor.rpc.call('editor.tree', { path, limit, filter: path ? '' : this.#filter.value });
      return /** @type {const} */ ([path, await asked.catch(() => null)]);
    })));
    if (load !== this.#loads) return;
    this.#shown = [];
    const lines = this.#linesOf('', lists, 0);
    const emptiness = this.#filter.value ? 'No node has such a name.' : 'Drag an asset into the view to place it.';
    this.#list.replaceChildren(...(lines.length > 0 ? lines : [box('empty', emptiness)]));
    this.#markSelection();
  }

  /**
   * @param {string} path
   * @param {Map<string, {rows: Row[], total: number} | null>} lists
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  #linesOf(path, lists, depth) {
    const { rows = [], total = 0 } = lists.get(path) ?? {};
    const lines = rows.flatMap((row) => [this.#lineOf(row, depth), ...this.#linesOf(row.path, lists, depth + 1)]);
    const click = () => {
      this.#open.set(path, rows.length + pageRows);
      this.#load();
    };
    return rows.length < total ? [...lines, element('button', { class: 'more', click }, `${total - rows.length} more…`)] : lines;
  }

  /**
   * @param {Row} row
   * @param {number} depth
   */
  #lineOf(row, depth) {
    const editor = this.#editor;
    const isOpen = this.#open.has(row.path);
    const twist = element('span', { class: 'twist' }, row.children > 0 && icon('chevron'));
    twist.onclick = twist.ondblclick = (event) => {
      event.stopPropagation();
      if (event.type === 'click') this.#setOpen(row, !isOpen);
    };
    const line = element('div', {
      class: `line${row.enabled ? '' : ' disabled'}${row.overridden ? ' overridden' : ''}`,
      role: 'treeitem',
      title: row.overridden ? `${row.path} (overridden)` : row.path,
      'data-path': row.path,
      'aria-level': depth + 1,
      'aria-expanded': row.children > 0 && `${isOpen}`,
      click: (event) => this.#click(row, event),
      dblclick: () => editor.emit('frame'),
      contextmenu: (event) => {
        event.preventDefault();
        if (!editor.selection.includes(row.path)) editor.select([row.path]);
        const show = () => showMenu(event, ['frame', 'rename', 'duplicate', 'group', 'delete'].map((name) => menuItem(editor, name)));
        // A button that is still down would close it.
        if (event.buttons) addEventListener('pointerup', () => setTimeout(show), { once: true });
        else show();
      },
    }, twist, icon(row.type), label('name', row.name), label('faint grow', row.prefab ?? ''),
    row.belongs_to != null && label(['interior', 'exterior'].includes(row.belongs_to) ? 'badge' : 'badge quest', row.belongs_to));
    if (row.prefab != null) takeDrops(line, (asset) => placeAsset(editor, asset, [0, 0, 0], row.path));
    this.#shown.push({ row, line });
    return styled(line, { '--depth': depth });
  }

  /**
   * @param {Row} row
   * @param {boolean} isOpen
   */
  #setOpen(row, isOpen) {
    if (isOpen && row.children > 0) this.#open.set(row.path, pageRows);
    else this.#open.delete(row.path);
    this.#load();
  }

  #leadIndex() {
    return this.#shown.findIndex(({ row }) => row.path === this.#editor.selection.at(-1));
  }

  /**
   * @param {Row} row
   * @param {MouseEvent} event
   */
  #click(row, event) {
    if (event.ctrlKey || event.metaKey) return this.#editor.toggle(row.path);
    const paths = this.#shown.map((one) => one.row.path);
    const to = paths.indexOf(row.path);
    const from = event.shiftKey && this.#leadIndex() >= 0 ? this.#leadIndex() : to;
    const range = paths.slice(Math.min(from, to), Math.max(from, to) + 1);
    return this.#editor.select((from < to ? range.reverse() : range).slice(-mostSelected));
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    const index = this.#leadIndex();
    const row = this.#shown[index]?.row;
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      const next = this.#shown[index + (event.key === 'ArrowUp' ? -1 : 1)];
      if (next) this.#editor.select([next.row.path]);
    } else if (row && (event.key === 'ArrowRight' || this.#open.has(row.path))) {
      this.#setOpen(row, event.key === 'ArrowRight');
    } else if (row && parentOf(row.path)) {
      this.#editor.select([parentOf(row.path)]);
    }
  }

  async #reveal() {
    const count = this.#open.size;
    for (let path = parentOf(this.#editor.selection.at(-1) ?? ''); path; path = parentOf(path)) {
      if (!this.#open.has(path)) this.#open.set(path, pageRows);
    }
    this.#markSelection();
    if (this.#open.size > count || this.#leadIndex() < 0) await this.#load();
    this.#shown[this.#leadIndex()]?.line.scrollIntoView({ block: 'nearest' });
  }

  #markSelection() {
    for (const { row, line } of this.#shown) line.ariaSelected = `${this.#editor.selection.includes(row.path)}`;
  }
}
