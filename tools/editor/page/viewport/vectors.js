import { rounded } from '../numbers.js';

/** @import { Axes, Box, Place, Vector } from '../types.js' */

/** @type {Axes} */
export const worldAxes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
export const degree = Math.PI / 180;

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => a.map((lane, index) => lane + b[index] * times);
/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Vector, factor: number) => Vector} */
export const scaled = (a, factor) => a.map((lane) => lane * factor);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, lane, index) => sum + lane * b[index], 0);
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
/** @type {(a: Vector) => number} */
export const length = (a) => Math.hypot(...a);
/** @type {(a: Vector) => Vector} */
export const unit = (a) => scaled(a, 1 / length(a));

/** From along the axes to the world's. @type {(axes: Axes, a: Vector) => Vector} */
export const outOf = (axes, a) => axes.reduce((sum, axis, index) => add(sum, axis, a[index]), [0, 0, 0]);
/** And back. They are at right angles. @type {(axes: Axes, a: Vector) => Vector} */
export const into = (axes, a) => axes.map((axis) => dot(axis, a) / dot(axis, axis));

/** Anticlockwise about a unit axis, in radians. @type {(a: Vector, axis: Vector, angle: number) => Vector} */
export const turned = (a, axis, angle) =>
  add(add(scaled(a, Math.cos(angle)), cross(axis, a), Math.sin(angle)), axis, dot(axis, a) * (1 - Math.cos(angle)));

/**
 * As a node's `rotation` is written: degrees about Y, or about Z, then X, then Y.
 * @param {Axes} axes Each of unit length.
 */
export function rotationOf([x, y, z]) {
  const isLocked = Math.abs(z[1]) > 1 - 1e-9;
  const angles = [
    Math.atan2(-z[1], Math.hypot(z[0], z[2])),
    isLocked ? Math.atan2(-x[2], x[0]) : Math.atan2(z[0], z[2]),
    isLocked ? 0 : Math.atan2(x[1], y[1]),
  ].map((angle) => rounded(angle / degree));
  return angles[0] || angles[2] ? angles : angles[1];
}

/** Bit N of a corner's index says which side it is on along axis N. @param {Place} place */
export function cornersOf({ origin, axes, box }) {
  return Array.from({ length: 8 }, (_, index) => {
    const corner = [0, 1, 2].map((axis) => (index >> axis & 1 ? box?.high : box?.low)?.[axis] ?? 0);
    return add(origin, outOf(axes, corner));
  });
}

/** @type {(points: Vector[]) => Box} */
export const boxRound = (points) => ({
  low: [0, 1, 2].map((axis) => Math.min(...points.map((point) => point[axis]))),
  high: [0, 1, 2].map((axis) => Math.max(...points.map((point) => point[axis]))),
});
