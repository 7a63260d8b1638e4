// What dragging a handle does to nodes. Nothing here touches the page.
import { valueOf } from '../editor.js';
import { rounded } from '../numbers.js';
import { add, cross, degree, dot, into, length, rotationOf, scaled, subtract, turned, unit } from './vectors.js';

/** @import { Axes, Place, SceneNode, Vector } from '../types.js' */
/** @import { Lens } from './lens.js' */

/**
 * @typedef {object} Grip
 * @property {Lens} lens
 * @property {Vector} pivot
 * @property {Axes} axes Of the handles.
 * @property {number[]} along The indices of those that the handle acts along or about.
 * @property {number[]} start The pixel where the drag began.
 */

/** @typedef {{text: string, apply: (node: SceneNode) => {keys: object, place: Place}}} Outcome */
/** @typedef {(grip: Grip, pixel: number[], step: number) => Outcome | null} Gesture A step of 0 does not snap. */

/** @type {(value: number, step: number) => number} */
export const snapped = (value, step) => (step > 0 ? Math.round(value / step) * step : value);

/**
 * The key that takes a node's origin to a point. Lanes that do not move keep all their digits.
 * @param {SceneNode} node
 * @param {Vector} origin
 */
function positionKey(node, origin) {
  const shift = into(node.parent_axes, subtract(origin, node.origin)).map((lane) => (Math.abs(lane) < 1e-7 ? 0 : lane));
  if (length(shift) === 0) return {};
  /** @type {Vector} */
  const position = valueOf(node, 'position');
  return { position: position.map((lane, index) => (shift[index] ? rounded(lane + shift[index]) : lane)) };
}

/**
 * Where a pixel points, in the handle's plane or else in the one through its axis that most faces the eye.
 * @param {Grip} grip
 * @param {number[]} pixel
 */
function pointAt({ lens, pivot, axes, along }, pixel) {
  const [first, second] = along.map((index) => axes[index]);
  return lens.meet(pixel, pivot, unit(cross(first, second ?? cross(subtract(pivot, lens.eye), first))));
}

/** @type {Gesture} */
function move(grip, pixel, step) {
  const [from, to] = [pointAt(grip, grip.start), pointAt(grip, pixel)];
  if (!from || !to) return null;
  let shift = [0, 0, 0];
  for (const axis of grip.along.map((index) => grip.axes[index])) {
    // Along the world's axes it lands on the grid. Along others it moves by whole steps.
    const base = Math.max(...axis.map(Math.abs)) > 1 - 1e-9 ? dot(grip.pivot, axis) : 0;
    shift = add(shift, axis, snapped(base + dot(subtract(to, from), axis), step) - base);
  }
  return {
    text: `${shift.map((lane) => rounded(lane, 2)).join(', ')} m`,
    apply: (node) => {
      const origin = add(node.origin, shift);
      return { keys: positionKey(node, origin), place: { ...node, origin } };
    },
  };
}

/** @type {Gesture} */
function turn({ lens, pivot, axes, along, start }, pixel, step) {
  const axis = axes[along[0]];
  const facing = dot(axis, unit(subtract(lens.eye, pivot)));
  const [from, to] = [start, pixel].map((one) => lens.meet(one, pivot, axis));
  const middle = lens.pixelOf(pivot);
  const bearing = (/** @type {number[]} */ [x, y]) => Math.atan2(middle[1] - y, x - middle[0]);
  let angle = (bearing(pixel) - bearing(start)) * (facing < 0 ? -1 : 1);
  // A ring that is seen from its edge goes by the angle on the screen.
  if (from && to && Math.abs(facing) > 0.15) {
    const [a, b] = [subtract(from, pivot), subtract(to, pivot)];
    angle = Math.atan2(dot(cross(a, b), axis), dot(a, b));
  }
  const degrees = rounded(snapped(angle / degree, step), 1);
  const spin = (/** @type {Vector} */ vector) => turned(vector, axis, degrees * degree);
  return {
    text: `${degrees}°`,
    apply: (node) => {
      const place = { ...node, origin: add(pivot, spin(subtract(node.origin, pivot))), axes: node.axes.map(spin) };
      const rotation = rotationOf(place.axes.map((one) => unit(into(node.parent_axes, one))));
      return { keys: degrees ? { ...positionKey(node, place.origin), rotation } : {}, place };
    },
  };
}

/** The key that sizes a node, and whether it can stretch along one axis. @param {SceneNode} node */
export function sizingOf({ keys }) {
  const key = keys.find(({ name, category }) => (category === 'Place' ? name === 'scale' || name === 'size' : category === 'Light' && name === 'range'));
  return { name: key?.name ?? '', stretches: key?.form !== 'number' };
}

/** @type {Gesture} */
function scale(grip, pixel, step) {
  const { pivot, axes, along, start } = grip;
  const isEven = along.length === 3;
  let factor = 2 ** ((pixel[0] - start[0] - pixel[1] + start[1]) / 120);
  if (!isEven) {
    const [from, to] = [pointAt(grip, start), pointAt(grip, pixel)];
    if (!from || !to) return null;
    factor = dot(subtract(to, pivot), axes[along[0]]) / dot(subtract(from, pivot), axes[along[0]]);
  }
  factor = rounded(Math.max(1 + snapped(factor - 1, step), step || 0.01), 2);
  return {
    text: `× ${factor}`,
    apply: (node) => {
      const { name, stretches } = sizingOf(node);
      const factors = [0, 1, 2].map((index) => (along.includes(index) || !stretches ? factor : 1));
      const before = valueOf(node, name);
      const lanes = factors.map((one, index) => rounded(one * (before[index] ?? before), 4));
      const origin = isEven ? add(pivot, subtract(node.origin, pivot), factor) : node.origin;
      const value = Array.isArray(before) || (stretches && !isEven) ? lanes : lanes[0];
      return {
        keys: factor === 1 ? {} : { ...positionKey(node, origin), [name]: value },
        place: { ...node, origin, axes: node.axes.map((axis, index) => scaled(axis, factors[index])) },
      };
    },
  };
}

/** @type {Record<string, Gesture>} */
export const gestures = { move, turn, scale };
