/** @import { Connection } from './rpc.js' */
/** @import { Assets, SceneNode, State } from './types.js' */

/**
 * What the panes share. Its events are `state` (any of it), `document`, `stage` (the engine has opened the world
 * again), `selection`, `nodes` (the selection's descriptions), `assets`, `options` and `failure`.
 */
export class Editor extends EventTarget {
  /** The paths of the selected nodes. The last leads. @type {string[]} */
  selection = [];
  /** @type {SceneNode[]} */
  nodes = [];
  /** A running entity that is selected in place of any node. @type {string | null} */
  entity = null;
  /** @type {Assets} */
  assets = { models: [], prefabs: [], types: [], templates: [] };
  options = {
    tool: 'move',
    camera: 'orbit',
    isLocal: false,
    snaps: true,
    moveStep: 0.5,
    turnStep: 15,
    scaleStep: 0.1,
    inPrefab: false,
    isLive: false,
    showsMarkers: true,
  };

  /**
   * @param {Connection} rpc
   * @param {State} state
   */
  constructor(rpc, state) {
    super();
    this.rpc = rpc;
    this.state = state;
    this.options.isLive = !state.view.software;
    rpc.subscribe('editor', 0.05, (next) => this.#take(next));
    this.findAssets();
  }

  /**
   * @param {string[]} events
   * @param {(detail?: any) => void} listener
   */
  on(events, listener) {
    for (const name of events) this.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /**
   * @param {string} name
   * @param {unknown} [detail]
   */
  emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {Partial<Editor['options']>} changes */
  choose(changes) {
    Object.assign(this.options, changes);
    this.emit('options');
  }

  /**
   * @param {string[]} paths
   * @param {string | null} entity
   */
  select(paths, entity = null) {
    this.selection = paths;
    this.entity = entity;
    this.emit('selection');
    return this.#describe();
  }

  /** @param {string} path */
  toggle(path) {
    const others = this.selection.filter((other) => other !== path);
    return this.select(others.length < this.selection.length ? others : [...others, path]);
  }

  /**
   * A call that the user asked for. If it fails they are told why, and it gives undefined.
   * @param {string} method
   * @param {object} [params]
   */
  async act(method, params) {
    try {
      const result = await this.rpc.call(method, params);
      this.#take(await this.rpc.call('editor.state'));
      return result;
    } catch (error) {
      this.emit('failure', /** @type {Error} */ (error).message);
      return undefined;
    }
  }

  /**
   * The same for an edit, which then selects what it made.
   * @param {string} method
   * @param {object} params
   */
  async make(method, params) {
    const paths = await this.act(method, params);
    if (paths) await this.select(paths);
  }

  /**
   * @param {SceneNode[]} nodes
   * @param {(node: SceneNode) => object} keysOf
   * @param {string} label
   */
  async set(nodes, keysOf, label, inPrefab = this.options.inPrefab) {
    const changes = Object.fromEntries(nodes.map((node) => [node.path, keysOf(node)]));
    await this.act('editor.set', { nodes: changes, in_prefab: inPrefab, label });
    await this.#describe();
  }

  async findAssets() {
    const assets = await this.rpc.call('editor.assets');
    if (JSON.stringify(assets) === JSON.stringify(this.assets)) return;
    this.assets = assets;
    this.emit('assets');
  }

  /** @param {State} state */
  #take(state) {
    const before = this.state;
    if (state.revision < before.revision || JSON.stringify(state) === JSON.stringify(before)) return;
    this.state = state;
    this.emit('state');
    if (state.revision !== before.revision) {
      this.emit('document');
      this.findAssets();
    }
    if (state.stage !== before.stage) this.emit('stage');
    if (state.revision !== before.revision || state.stage !== before.stage) this.#describe();
  }

  async #describe() {
    const paths = this.selection;
    /** @type {SceneNode[]} */
    const nodes = paths.length > 0 ? await this.rpc.call('editor.nodes', { paths }) : [];
    if (paths !== this.selection) return;
    this.nodes = nodes;
    if (nodes.length < paths.length) {
      this.selection = nodes.map((node) => node.path);
      this.emit('selection');
    }
    this.emit('nodes');
  }
}

/** The most nodes that one call takes. */
export const mostSelected = 256;

/**
 * As it is written, or else its default.
 * @param {SceneNode} node
 * @param {string} name
 */
export function valueOf(node, name) {
  const key = node.keys.find((one) => one.name === name);
  return key?.value ?? key?.default;
}
