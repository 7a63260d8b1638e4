import { placeAsset, takeDrops } from '../assets.js';
import { commandButton } from '../commands.js';
import { box, element, fill, follow, label, part, shape } from '../dom.js';
import { clamp, countText } from '../numbers.js';
import { Camera } from './camera.js';
import { gestures, sizingOf, snapped } from './gestures.js';
import { listenForHeldKeys } from './held_keys.js';
import { Lens } from './lens.js';
import { compass, handles, marker, outline } from './overlay.js';
import { Pictures } from './pictures.js';
import { add, boxRound, cornersOf, length, subtract, unit, worldAxes } from './vectors.js';

/** @import { Editor } from '../editor.js' */
/** @import { Marker, Placeable, Vector } from '../types.js' */

/** A pointer that moves no farther has clicked. */
const clickPixels = 4;
/** The diagonal of a larger world is a city's, which is first seen from nearer. */
const widestFirstView = 400;

export class Viewport {
  #editor;
  #pane = part('viewport');
  #overlay = shape('svg', { class: 'overlay' });
  #readout = label('readout', '');
  #camera = new Camera();
  #pictures;
  #tellGame;
  /** @type {Marker[]} */
  #markers = [];
  /** @type {Vector | null} */
  #markersNear = null;
  /** What a handle that is being dragged would do. @type {import('./gestures.js').Outcome | null} */
  #outcome = null;
  #isFramed = false;
  /** Clicks take effect in order, though a pick takes a while. @type {Promise<unknown>} */
  #clicks = Promise.resolve();
  #lastClick = { time: -Infinity, pixel: [0, 0] };

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const canvas = element('canvas');
    const tools = box('view-tools', box('segments', commandButton(editor, 'orbit', true), commandButton(editor, 'fly', true)),
      ...['frame', 'markers', 'live'].map((name) => commandButton(editor, name)));
    fill(this.#pane, canvas, this.#overlay, tools, this.#readout);
    this.#pictures = new Pictures(editor, canvas, this.#camera, () => this.#draw());
    this.#tellGame = listenForHeldKeys(editor, this.#pane, this.#camera, () => this.#moved());

    this.#overlay.onpointerdown = (event) => this.#press(event);
    this.#overlay.onwheel = (event) => this.#scroll(event);
    this.#pane.oncontextmenu = (event) => event.preventDefault();
    takeDrops(this.#pane, (asset, event) => this.#place(asset, this.#pixelOf(event)));
    editor.on(['place'], (asset) => this.#place(asset, [this.#pane.clientWidth / 2, this.#pane.clientHeight / 2]));
    editor.on(['frame'], () => this.#frame());
    editor.on(['nodes', 'options'], () => this.#draw());
    editor.on(['document'], () => this.#findMarkers());
    editor.on(['stage'], () => this.#enterStage());
    this.#enterStage();
  }

  #enterStage() {
    const { playing, cooked_revision: cooked } = this.#editor.state;
    if (playing) {
      this.#pane.focus();
      // In a world with no lanes, the game chooses where to start.
      this.#editor.rpc.call('player.teleport', { position: this.#camera.target, to_lane: true }).catch(() => {});
    }
    if (!this.#isFramed && cooked > 0) this.#frame();
    this.#findMarkers();
  }

  get #lens() {
    const { shot } = this.#pictures;
    return shot && new Lens(shot, this.#pane.clientWidth, this.#pane.clientHeight);
  }

  /** The selected nodes that are not inside another of them. */
  get #targets() {
    const { nodes } = this.#editor;
    return nodes.filter((node) => !nodes.some((other) => node.path.startsWith(`${other.path}/`)));
  }

  /** @param {MouseEvent} event */
  #pixelOf(event) {
    const { left, top } = this.#pane.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {import('../types.js').Place} lead */
  #handleAxes(lead) {
    const { isLocal, tool } = this.#editor.options;
    return isLocal || tool === 'scale' ? lead.axes.map(unit) : worldAxes;
  }

  #draw() {
    const { options, state, selection } = this.#editor;
    const lens = this.#lens;
    const { shot } = this.#pictures;
    this.#readout.textContent = this.#outcome?.text ?? '';
    if (!lens || !shot || state.playing) return fill(this.#overlay);
    const targets = this.#targets;
    const places = targets.map((node) => this.#outcome?.apply(node).place ?? node);
    const lead = places.at(-1);
    return fill(this.#overlay,
      ...(options.showsMarkers ? this.#markers.toReversed() : []).map((one) => marker(lens, one, selection.includes(one.path))),
      ...(this.#outcome ? targets : []).map((node) => outline(lens, node, 'outline before')),
      ...places.map((place) => outline(lens, place, 'outline')),
      ...(lead ? handles(lens, options.tool, lead.origin, this.#handleAxes(lead), sizingOf(targets[targets.length - 1]).stretches) : []),
      compass(shot.view, [42, this.#pane.clientHeight - 42]));
  }

  #moved() {
    this.#pictures.refresh();
    if (!this.#markersNear || length(subtract(this.#camera.eye, this.#markersNear)) > 20) this.#findMarkers();
  }

  async #findMarkers() {
    this.#markersNear = this.#camera.eye;
    this.#markers = await this.#editor.rpc.call('editor.markers', { near: this.#markersNear, radius: 200 });
    this.#draw();
  }

  async #frame() {
    const { selection: paths, rpc } = this.#editor;
    this.#isFramed = true;
    const nodes = paths.length > 0 ? await rpc.call('editor.nodes', { paths }) : [];
    if (nodes.length > 0) {
      this.#camera.frame(boxRound(nodes.flatMap(cornersOf)));
    } else {
      const { bounds, densest_spot: spot, nodes: count } = await rpc.call('world.info');
      const diagonal = length(subtract(bounds.high, bounds.low));
      if (count > 0) this.#camera.frame(bounds);
      if (count > 0) this.#camera.distance = clamp(diagonal / 2, 6, widestFirstView);
      if (count > 0 && diagonal > widestFirstView) this.#camera.target = spot;
    }
    this.#moved();
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const notches = clamp(event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3), -3, 3);
    if (this.#editor.options.camera === 'fly') this.#camera.fly([0, 0, -0.15 * notches]);
    else this.#camera.zoom(1.15 ** notches);
    this.#moved();
  }

  /** @param {PointerEvent} down */
  #press(down) {
    const editor = this.#editor;
    const target = /** @type {Element} */ (down.target);
    const along = target.closest('[data-along]')?.getAttribute('data-along');
    const marked = target.closest('[data-path]')?.getAttribute('data-path');
    this.#pane.focus();
    if (along && down.button === 0) return this.#dragHandle(down, [...along].map((name) => 'xyz'.indexOf(name)));

    const start = this.#pixelOf(down);
    let last = start;
    const move = (/** @type {PointerEvent} */ event) => {
      const pixels = subtract(this.#pixelOf(event), last);
      if (last === start && length(pixels) < clickPixels) return;
      last = this.#pixelOf(event);
      if (editor.state.playing) this.#tellGame({ look: pixels.map((lane) => clamp(lane * 0.2, -90, 90)) });
      else if (down.button === 1 || down.shiftKey) this.#camera.pan(pixels, this.#pane.clientHeight);
      else if (down.button === 2 || editor.options.camera === 'fly') this.#camera.look(pixels);
      else this.#camera.orbit(pixels);
      this.#moved();
    };
    return follow(down, this.#overlay, move, (isDone) => {
      if (!isDone || last !== start || down.button !== 0) return;
      const isDouble = down.timeStamp - this.#lastClick.time < 400 && length(subtract(start, this.#lastClick.pixel)) < clickPixels;
      this.#lastClick = { time: down.timeStamp, pixel: start };
      this.#clicks = this.#clicks.then(() => this.#click(down, marked, isDouble));
    });
  }

  /** @param {number[]} pixel */
  #pick(pixel) {
    const size = this.#pictures.shot?.size ?? [1, 1];
    const [x, y] = [this.#pane.clientWidth, this.#pane.clientHeight]
      .map((side, index) => clamp(Math.floor(pixel[index] / side * size[index]), 0, size[index] - 1));
    return this.#editor.act('pick', { x, y });
  }

  /**
   * The path of the node that has spawned an entity: one that it is named after, or still stands at.
   * @param {{id: string, position: Vector}} entity
   */
  async #nodeOf({ id, position }) {
    const { rpc, state } = this.#editor;
    /** @type {Marker[]} */
    const near = state.playing ? [] : await rpc.call('editor.markers', { near: position, radius: 100, limit: 50 });
    const nodes = near.filter(({ type }) => type === 'entity');
    const named = await Promise.all(nodes.map(({ path }) => rpc.call('entity.get', { entity: path }).catch(() => null)));
    return nodes.find(({ origin }, index) => (named[index] ? named[index].id === id : length(subtract(origin, position)) < 0.01))?.path;
  }

  /**
   * A click takes the outermost instance, or stays as deep as the selection is. A double click goes one deeper.
   * @param {PointerEvent} down
   * @param {string | null | undefined} marked
   * @param {boolean} isDouble
   */
  async #click(down, marked, isDouble) {
    const editor = this.#editor;
    let path = marked;
    if (!path) {
      const hit = await this.#pick(this.#pixelOf(down));
      const source = hit?.entity ? await this.#nodeOf(hit.entity) : hit?.node?.source;
      if (hit?.entity && !source) return editor.select([], hit.entity.id);
      const parts = /** @type {string} */ (source ?? '').replace(/\[\d+\]$/, '').split('/');
      const selected = editor.selection.at(-1)?.split('/') ?? [];
      const shared = selected.findIndex((name, index) => name !== parts[index]);
      const depth = shared >= 0 ? shared + 1 : Math.max(selected.length + Number(isDouble), 1);
      path = parts.slice(0, down.altKey ? parts.length : depth).join('/');
    }
    if (down.shiftKey || down.ctrlKey || down.metaKey) return path && editor.toggle(path);
    return editor.select(path ? [path] : []);
  }

  /**
   * @param {PointerEvent} down
   * @param {number[]} along
   */
  #dragHandle(down, along) {
    const editor = this.#editor;
    const { tool, snaps, moveStep, turnStep, scaleStep } = editor.options;
    const [lens, targets] = [this.#lens, this.#targets];
    const lead = targets[targets.length - 1];
    if (!lens) return;
    const grip = { lens, along, pivot: lead.origin, axes: this.#handleAxes(lead), start: this.#pixelOf(down) };
    const step = { move: moveStep, turn: turnStep }[tool] ?? scaleStep;
    follow(down, this.#overlay, (event) => {
      this.#outcome = gestures[tool](grip, this.#pixelOf(event), snaps === event.ctrlKey ? 0 : step) ?? this.#outcome;
      this.#draw();
    }, (isDone) => {
      const outcome = this.#outcome;
      this.#outcome = null;
      if (!outcome || !isDone) return this.#draw();
      const subject = targets.length > 1 ? countText(targets.length, 'node') : lead.name;
      return editor.set(targets, (node) => outcome.apply(node).keys, `${tool[0].toUpperCase()}${tool.slice(1)} ${subject}`);
    });
  }

  /**
   * On what the pixel shows, or else on the plane of the ground.
   * @param {Placeable} asset
   * @param {number[]} pixel
   */
  async #place(asset, pixel) {
    const { snaps, moveStep } = this.#editor.options;
    const lens = this.#lens;
    if (!lens) return;
    /** @type {Vector} */
    const [x, y, z] = (await this.#pick(pixel))?.position
      ?? lens.meet(pixel, [0, 0, 0], worldAxes[1]) ?? add(lens.eye, lens.rayThrough(pixel), this.#camera.distance);
    const step = snaps ? moveStep : 0.01;
    await placeAsset(this.#editor, asset, [snapped(x, step), snapped(y, 0.01), snapped(z, step)]);
    this.#pane.focus();
  }
}
