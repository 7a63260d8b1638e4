import { askForName } from './dialogs.js';
import { box, element, fill, label, part } from './dom.js';
import { valueOf } from './editor.js';
import { controlFor, newQuest } from './fields.js';
import { icon } from './icons.js';
import { countText } from './numbers.js';

/** @import { Editor } from './editor.js' */
/** @import { Key, SceneNode } from './types.js' */

const entityMilliseconds = 500;

/** @param {Key} key */
function titleOf({ name, category }) {
  const words = name.slice(name.toLowerCase().replace('_', '.').startsWith(`${category.toLowerCase()}.`) ? category.length + 1 : 0).replaceAll('_', ' ');
  return words[0].toUpperCase() + words.slice(1);
}

/**
 * @param {string} type
 * @param {string} name
 * @param {string} detail
 */
const headline = (type, name, detail) => box('headline', icon(type), box('grow', label('title', name), label('faint', detail)));

/** The properties of the selected nodes, or of a running entity, as their descriptions give them. */
export class Inspector {
  #editor;
  #body = box('scroll');
  /** @type {Set<string>} */
  #closed = new Set();
  #shown = '';
  #entityTimer = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    fill(part('inspector'), element('header', {}, element('h2', {}, 'Properties')), this.#body);
    editor.on(['nodes', 'options', 'assets'], () => this.#update());
    editor.on(['failure'], () => {
      this.#shown = '';
      this.#update();
    });
    this.#update();
  }

  #update() {
    const { nodes, entity, options, assets, state } = this.#editor;
    clearTimeout(this.#entityTimer);
    if (entity) this.#followEntity(entity);
    else this.#show([nodes, options.inPrefab, assets, state.quests], () => (nodes.length > 0 ? this.#describeNodes(nodes) : this.#describeWorld()));
  }

  /**
   * The focus stays, with whatever is half typed.
   * @param {unknown} source All that it follows from.
   * @param {() => import('./dom.js').Child[]} make
   */
  #show(source, make) {
    if (this.#shown === JSON.stringify(source)) return;
    this.#shown = JSON.stringify(source);
    const before = /** @type {HTMLInputElement} */ (document.activeElement);
    const name = this.#body.contains(before) ? before.ariaLabel : null;
    if (name && before.type === 'text' && before.value !== before.defaultValue) {
      this.#shown = '';
      before.onblur = () => setTimeout(() => this.#update());
      return;
    }
    fill(this.#body, ...make());
    const after = /** @type {HTMLInputElement | undefined} */ ([...this.#body.querySelectorAll('input, select')].find((one) => one.ariaLabel === name));
    after?.focus();
    if (after?.type === 'text') after.select();
  }

  #describeWorld() {
    const { world, files } = this.#editor.state;
    return [headline('city', world, countText(files.length, 'file')), box('empty', 'Click something in the view or in the tree to see its properties.')];
  }

  /**
   * @param {Key[]} keys
   * @param {(key: Key) => HTMLElement} rowOf
   */
  #sections(keys, rowOf) {
    const categories = [...new Set(keys.map((key) => key.category))].sort((a, b) => Number(a === 'Streaming') - Number(b === 'Streaming'));
    return categories.map((category) => {
      const section = element('details', { open: !this.#closed.has(category) }, element('summary', {}, icon('chevron'), category),
        ...keys.filter((key) => key.category === category).map(rowOf));
      section.ontoggle = () => (section.open ? this.#closed.delete(category) : this.#closed.add(category));
      return section;
    });
  }

  /** @param {SceneNode[]} nodes */
  #describeNodes(nodes) {
    const editor = this.#editor;
    const lead = nodes[nodes.length - 1];
    const shared = lead.keys.filter(({ name, form }) => nodes.every((node) => node.keys.some((key) => key.name === name && key.form === form)));
    const kind = lead.prefab == null ? lead.type.replace('_', ' ') : `instance of ${lead.prefab}`;
    /** @type {(title: string, inPrefab: boolean) => HTMLElement} */
    const target = (title, inPrefab) =>
      element('button', { class: 'grow', 'aria-pressed': `${editor.options.inPrefab === inPrefab}`, click: () => editor.choose({ inPrefab }) }, title);
    return [
      nodes.length > 1
        ? headline('group', countText(nodes.length, 'node'), `with the values of ${lead.name}`)
        : headline(lead.type, lead.path, `${kind} · ${lead.defined_at}`),
      lead.part_of != null && box('target', label('faint', 'Edit'), box('segments grow', target('This instance', false), target(`Every ${lead.part_of}`, true))),
      ...this.#sections(shared, (key) => this.#nodeRow(nodes, key)),
    ];
  }

  /**
   * @param {SceneNode[]} nodes
   * @param {Key} key
   */
  #nodeRow(nodes, key) {
    const editor = this.#editor;
    const title = titleOf(key);
    /** @type {(change: (before: any) => unknown, step?: string, inPrefab?: boolean) => Promise<void>} */
    const set = (change, step = `Change ${key.name}`, inPrefab = editor.options.inPrefab) => editor.set(nodes, (node) => {
      // An edit of another lane may have come back since this row was made.
      const keys = { [key.name]: change(valueOf(editor.nodes.find(({ path }) => path === node.path) ?? node, key.name)) };
      return key.in_data ? { data: keys } : keys;
    }, step, inPrefab);
    const commit = key.form === 'membership' ? (/** @type {(before: any) => unknown} */ change) => this.#assign(change(null)) : set;
    /** @type {(name: string, hint: string, click: () => unknown) => HTMLElement} */
    const action = (name, hint, click) => element('button', { title: hint, 'aria-label': `${hint}: ${key.name}`, tabindex: -1, click }, icon(name));

    const isOverride = key.own && nodes[nodes.length - 1].part_of != null;
    const isWritten = key.value !== undefined || key.length !== undefined;
    return box(`row${isOverride ? ' overridden' : ''}${isWritten ? '' : ' default'}`,
      element('span', { class: 'key', title: key.name }, title),
      controlFor({ editor, key, value: key.value ?? key.default, commit }),
      box('actions',
        isOverride && !key.length && action('apply', 'Move to the prefab', () => set((value) => value, `Move ${key.name} to the prefab`, true)),
        (key.own || (isWritten && editor.options.inPrefab))
          && action('reset', isOverride ? 'Drop the override' : 'Reset', () => set(() => null, `Reset ${key.name}`, !isOverride && editor.options.inPrefab))));
  }

  /** @param {unknown} chosen */
  async #assign(chosen) {
    const editor = this.#editor;
    const to = chosen === newQuest ? await askForName('Name of the new quest', 'quest', 'Assign') : chosen;
    if (to || chosen === null) await editor.act('editor.assign', { paths: editor.selection, to, in_prefab: editor.options.inPrefab });
    this.#shown = '';
    this.#update();
  }

  /** @param {string} id */
  async #followEntity(id) {
    const editor = this.#editor;
    const [entity, types] = await Promise.all([editor.rpc.call('entity.get', { entity: id }).catch(() => null), editor.rpc.call('types.list')]);
    if (editor.entity !== id) return;
    if (!entity) {
      editor.select([]);
      return;
    }
    /** @type {Key[]} */
    const keys = types.components.flatMap((/** @type {{name: string, properties: any[]}} */ type) => type.properties.map((property) => {
      const name = `${type.name}.${property.name}`;
      return { ...property, name, category: type.name, form: property.kind, value: entity.properties[name], default: entity.properties[name] };
    }));
    const rowOf = (/** @type {Key} */ key) => element('fieldset', { class: 'row', disabled: !key.editable }, label('key', titleOf(key)), controlFor({
      editor, key, value: key.value, commit: (change) => editor.act('entity.set', { entity: id, properties: { [key.name]: change(key.value) } }),
    }));
    this.#show(entity, () => [
      headline('entity', entity.template, 'running entity · changes are not saved'),
      ...this.#sections(keys.filter((key) => key.value !== undefined), rowOf),
    ]);
    clearTimeout(this.#entityTimer);
    this.#entityTimer = setTimeout(() => this.#update(), entityMilliseconds);
  }
}
