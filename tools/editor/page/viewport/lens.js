import { add, dot, outOf, subtract, unit } from './vectors.js';

/** @import { Vector } from '../types.js' */
/** @typedef {{eye: Vector, view: number[][], projection: number[][], size: number[]}} Shot */

const nearest = 0.05;

/** Between the world and the pixels of the viewport, for one picture. */
export class Lens {
  #axes;
  #centre;
  #focus;

  /**
   * @param {Shot} shot
   * @param {number} width
   * @param {number} height
   */
  constructor({ eye, view, projection }, width, height) {
    this.eye = eye;
    this.#axes = view.slice(0, 3).map((row) => row.slice(0, 3));
    this.#centre = [width / 2, height / 2];
    this.#focus = this.#centre.map((half, index) => half * projection[index][index]);
  }

  /** @param {Vector} point */
  depthOf(point) {
    return -dot(this.#axes[2], subtract(point, this.eye));
  }

  /** @param {Vector} point */
  isAhead(point) {
    return this.depthOf(point) > nearest;
  }

  /** @param {Vector} point It is ahead. */
  pixelOf(point) {
    const offset = subtract(point, this.eye);
    return this.#centre.map((middle, index) => middle + this.#focus[index] * dot(this.#axes[index], offset) / this.depthOf(point));
  }

  /** @param {Vector} point */
  metresInPixelAt(point) {
    return this.depthOf(point) / Math.abs(this.#focus[1]);
  }

  /** @param {number[]} pixel */
  rayThrough(pixel) {
    return unit(outOf(this.#axes, [...this.#centre.map((middle, index) => (pixel[index] - middle) / this.#focus[index]), -1]));
  }

  /**
   * Where a pixel's ray meets a plane, if it does.
   * @param {number[]} pixel
   * @param {Vector} point
   * @param {Vector} normal
   */
  meet(pixel, point, normal) {
    const ray = this.rayThrough(pixel);
    const distance = dot(subtract(point, this.eye), normal) / dot(ray, normal);
    return distance > 0 && Math.abs(dot(ray, normal)) > 0.01 ? add(this.eye, ray, distance) : null;
  }

  /**
   * The SVG path of what is ahead of a line.
   * @param {Vector} from
   * @param {Vector} to
   */
  pathOf(from, to) {
    if (!this.isAhead(from) && !this.isAhead(to)) return '';
    const cut = add(from, subtract(to, from), (nearest - this.depthOf(from)) / (this.depthOf(to) - this.depthOf(from)));
    const [start, end] = [from, to].map((point) => this.pixelOf(this.isAhead(point) ? point : cut).map((lane) => lane.toFixed(1)));
    return `M${start}L${end}`;
  }
}
