import { box, element, label, styled } from '../dom.js';

export const ink = { text: '#c9ced8', faint: '#7d8594', rule: '#2c313b', dark: '#12141a' };

/** The same for the same name. @param {string} name */
export function colourOf(name) {
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 3600, 7);
  return `oklch(0.7 0.1 ${hash * 137.5 % 360})`;
}

/**
 * @param {string} colour
 * @param {string} name
 * @param {string} value
 */
export const legendLine = (colour, name, value) =>
  box('legend-line', styled(label('swatch', ''), { background: colour }), label('grow', name), label('figure', value));

/** A canvas that fills its place, and names the block under the pointer. */
export class Chart {
  canvas = element('canvas');
  root = box('chart', this.canvas);
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  width = 0;
  height = 0;
  #paint;
  /** @type {{x: number, y: number, width: number, height: number, hint: string}[]} */
  #blocks = [];

  /** @param {(chart: Chart) => void} paint */
  constructor(paint) {
    this.#paint = paint;
    new ResizeObserver(() => this.redraw()).observe(this.root);
    this.canvas.onpointermove = ({ offsetX, offsetY }) => {
      const under = this.#blocks.findLast(({ x, y, width, height }) => offsetX >= x && offsetX <= x + width && offsetY >= y && offsetY <= y + height);
      this.canvas.title = under?.hint ?? '';
    };
  }

  redraw() {
    [this.width, this.height] = [this.root.clientWidth, this.root.clientHeight];
    [this.canvas.width, this.canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = `11px ${getComputedStyle(document.body).fontFamily}`;
    this.pen.textBaseline = 'middle';
    this.#blocks = [];
    if (this.width > 0) this.#paint(this);
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   */
  write(text, x, y, colour = ink.faint) {
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x, y);
  }

  /**
   * @param {number[]} rectangle X, Y, width and height.
   * @param {string} colour
   * @param {string} hint
   * @param {string} name It is written inside if it fits.
   */
  block([x, y, width, height], colour, hint = '', name = '') {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, Math.max(width, 1), Math.max(height, 1));
    if (hint) this.#blocks.push({ x, y, width: Math.max(width, 2), height: Math.max(height, 2), hint });
    if (name && height >= 11 && width > 20 && this.pen.measureText(name).width + 6 < width) this.write(name, x + 3, y + height / 2 + 0.5, ink.dark);
  }
}
