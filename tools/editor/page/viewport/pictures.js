/** @import { Editor } from '../editor.js' */
/** @import { Camera } from './camera.js' */
/** @import { Shot } from './lens.js' */

/** How many pictures a still view gets, for its anti-aliasing and its exposure to settle. */
const settling = { software: 2, gpu: 32 };
/** Only frames in a row settle. A GPU draws them all while it is pulled from; software only these, for the last picture. */
const softwareFrames = 2;

/** Pulls pictures of the main view into a canvas, one at a time, for as long as they may differ. */
export class Pictures {
  /** Of the picture that is shown. @type {Shot | null} */
  shot = null;
  #editor;
  #canvas;
  #camera;
  #onPicture;
  #wanted = 0;
  #isPulling = false;
  #sent = '';

  /**
   * @param {Editor} editor
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {() => void} onPicture
   */
  constructor(editor, canvas, camera, onPicture) {
    this.#editor = editor;
    this.#canvas = canvas;
    this.#camera = camera;
    this.#onPicture = onPicture;
    editor.on(['stage', 'view'], () => this.refresh());
    editor.on(['options'], () => editor.options.isLive && this.refresh());
    new ResizeObserver(() => this.refresh()).observe(canvas);
    let attached = 0;
    editor.rpc.subscribe('sectors', 0.25, (sectors) => {
      if (sectors.attached_nodes !== attached) this.refresh();
      attached = sectors.attached_nodes;
    });
  }

  async refresh() {
    const editor = this.#editor;
    this.#wanted = editor.state.view.software ? settling.software : settling.gpu;
    if (this.#isPulling) return;
    this.#setPulling(true);
    try {
      while (this.#wanted-- > 0 || editor.options.isLive || editor.state.playing) {
        // A page that is hidden gets no frames, and so pulls none.
        await Promise.all([this.#pull(), new Promise(requestAnimationFrame)]);
      }
      this.#sent = '';
      editor.rpc.call('camera.set', { continuous: false }).catch((error) => editor.emit('failure', error.message));
    } catch (error) {
      editor.emit('failure', /** @type {Error} */ (error).message);
    }
    this.#setPulling(false);
  }

  /** @param {boolean} isPulling */
  #setPulling(isPulling) {
    this.#isPulling = isPulling;
    this.#canvas.ariaBusy = `${isPulling}`;
  }

  #size() {
    const sides = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((side) => Math.max(side, 16));
    const scale = Math.min(devicePixelRatio, Math.sqrt(this.#editor.state.view.pixels / (sides[0] * sides[1])), 4096 / Math.max(...sides));
    return sides.map((side) => Math.max(Math.round(side * scale), 1));
  }

  async #pull() {
    const { rpc, state } = this.#editor;
    const settle = state.view.software && this.#wanted === 0 ? softwareFrames : 0;
    const wanted = { size: this.#size(), continuous: !state.view.software, ...(state.playing ? { release: true } : this.#camera.pose) };
    const isNew = JSON.stringify(wanted) !== this.#sent;
    this.#sent = JSON.stringify(wanted);
    const [, picture] = await Promise.all([isNew && rpc.call('camera.set', wanted), rpc.call('camera.capture', { format: 'jpeg', settle })]);
    const image = new Image();
    image.src = `data:image/jpeg;base64,${picture.layers.color}`;
    await image.decode();
    [this.#canvas.width, this.#canvas.height] = picture.size;
    this.#canvas.getContext('2d')?.drawImage(image, 0, 0);
    this.shot = picture;
    this.#onPicture();
  }
}
