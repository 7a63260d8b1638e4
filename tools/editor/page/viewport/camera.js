import { clamp } from '../numbers.js';
import { add, cross, degree, length, scaled, subtract, unit } from './vectors.js';

/** @import { Box, Vector } from '../types.js' */

const worldLimit = 16000;
const radiansInPixel = 0.005;
const fieldOfView = 60;

/** An eye, and the point `distance` ahead of it that it orbits. */
export class Camera {
  target = [0, 0, 0];
  distance = 30;
  /** Clockwise from north, and upwards, in radians. */
  heading = -35 * degree;
  pitch = -25 * degree;

  get ahead() {
    const level = Math.cos(this.pitch);
    return [Math.sin(this.heading) * level, Math.sin(this.pitch), -Math.cos(this.heading) * level];
  }

  get right() {
    return unit(cross(this.ahead, [0, 1, 0]));
  }

  get eye() {
    return add(this.target, this.ahead, -this.distance).map((lane) => clamp(lane, -worldLimit, worldLimit));
  }

  /** As `camera.set` takes it. */
  get pose() {
    return { eye: this.eye, look: add(this.eye, this.ahead, 100), fov: fieldOfView };
  }

  /** @param {number[]} pixels Right and down. */
  orbit([right, down]) {
    this.heading += right * radiansInPixel;
    this.pitch = clamp(this.pitch - down * radiansInPixel, -89 * degree, 89 * degree);
  }

  /** @param {number[]} pixels */
  look(pixels) {
    const { eye } = this;
    this.orbit(scaled(pixels, 0.6));
    this.target = add(eye, this.ahead, this.distance);
  }

  /**
   * @param {number[]} pixels
   * @param {number} height Of the viewport.
   */
  pan([right, down], height) {
    const metres = 2 * this.distance * Math.tan(fieldOfView / 2 * degree) / height;
    this.target = add(add(this.target, this.right, -right * metres), cross(this.right, this.ahead), down * metres);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.distance = clamp(this.distance * factor, 0.2, worldLimit);
  }

  /** The farther the target, the faster. @param {Vector} seconds To the right, up and ahead. */
  fly([right, up, ahead]) {
    const way = add(add([0, up, 0], this.right, right), this.ahead, ahead);
    this.target = add(this.target, way, clamp(this.distance, 4, 500));
  }

  /** @param {Box} box */
  frame({ low, high }) {
    this.target = scaled(add(low, high), 0.5);
    this.distance = clamp(length(subtract(high, low)) * 1.2, 6, worldLimit);
  }
}
