// What is drawn over the picture.
import { shape } from '../dom.js';
import { icon } from '../icons.js';
import { add, cornersOf, dot, outOf, scaled, subtract, unit, worldAxes } from './vectors.js';

/** @import { Axes, Marker, Place, Vector } from '../types.js' */
/** @import { Lens } from './lens.js' */

const handlePixels = 88;
const ringPieces = 64;
const axisNames = 'xyz';

/**
 * @param {Lens} lens
 * @param {Place} place
 * @param {string} name Its class.
 */
export function outline(lens, place, name) {
  const corners = cornersOf(place);
  const edges = corners.flatMap((corner, index) => [1, 2, 4].map((bit) => (index & bit ? '' : lens.pathOf(corner, corners[index | bit]))));
  return shape('path', { class: name, d: edges.join('') });
}

/**
 * @param {Lens} lens
 * @param {Marker} node
 * @param {boolean} isSelected
 */
export function marker(lens, { origin, path, type }, isSelected) {
  if (!lens.isAhead(origin)) return null;
  const [x, y] = lens.pixelOf(origin);
  return shape('g', { class: `marker${isSelected ? ' selected' : ''}`, 'data-path': path, transform: `translate(${x} ${y}) scale(0.8) translate(-8 -8)` },
    shape('title', {}, path), shape('circle', { cx: 8, cy: 8, r: 12 }), icon(type));
}

/**
 * @param {string} along The names of its axes.
 * @param {string} colour
 * @param {SVGElement[]} parts
 */
const handle = (along, colour, ...parts) => shape('g', { class: `handle ${colour}`, 'data-along': along }, ...parts);

/** A thin line in a wide one that takes the pointer. @param {string} d */
const stroke = (d) => [shape('path', { class: 'reach', d }), shape('path', { class: 'stroke', d })];

/** @param {number[]} pixel */
const knob = ([x, y], side = 9) => shape('rect', { class: 'solid', x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 1.5 });

/**
 * @param {Lens} lens
 * @param {string} tool
 * @param {Vector} pivot
 * @param {Axes} axes
 * @param {boolean} stretches
 */
export function handles(lens, tool, pivot, axes, stretches) {
  if (!lens.isAhead(pivot)) return [];
  const size = handlePixels * lens.metresInPixelAt(pivot);
  const pointAt = (/** @type {Vector} */ offset) => add(pivot, outOf(axes, offset), size);
  const toEye = unit(subtract(lens.eye, pivot));
  const facing = axes.map((axis) => dot(axis, toEye));
  const middle = lens.pixelOf(pivot);
  const [others, indices] = [(/** @type {number} */ index) => [(index + 1) % 3, (index + 2) % 3], [0, 1, 2]];

  const ring = (/** @type {number} */ index) => {
    const [u, v] = others(index).map((other) => worldAxes[other]);
    const points = Array.from({ length: ringPieces + 1 }, (_, piece) => 2 * Math.PI * piece / ringPieces)
      .map((angle) => pointAt(add(scaled(u, Math.cos(angle)), v, Math.sin(angle))));
    const half = (/** @type {boolean} */ isNear) =>
      points.slice(1).map((to, piece) => (dot(subtract(to, pivot), toEye) > -0.2 * size === isNear ? lens.pathOf(points[piece], to) : '')).join('');
    return handle(axisNames[index], axisNames[index], shape('path', { class: 'behind', d: half(false) }), ...stroke(half(true)));
  };
  const arm = (/** @type {number} */ index) => {
    const tip = lens.pixelOf(pointAt(worldAxes[index]));
    const bearing = Math.atan2(tip[1] - middle[1], tip[0] - middle[0]) * 180 / Math.PI;
    return handle(axisNames[index], axisNames[index], ...stroke(lens.pathOf(pointAt(scaled(worldAxes[index], 0.12)), pointAt(worldAxes[index]))),
      tool === 'scale' ? knob(tip) : shape('path', { class: 'solid', d: 'M11 0L-4 5.5V-5.5Z', transform: `translate(${tip}) rotate(${bearing})` }));
  };
  const plane = (/** @type {number} */ index) => {
    const [u, v] = others(index).map((other) => scaled(worldAxes[other], facing[other] < 0 ? -1 : 1));
    const corners = [[0.22, 0.22], [0.5, 0.22], [0.5, 0.5], [0.22, 0.5]].map(([a, b]) => lens.pixelOf(pointAt(add(scaled(u, a), v, b))));
    return handle(axisNames.replace(axisNames[index], ''), axisNames[index], shape('polygon', { class: 'plane', points: corners.join(' ') }));
  };

  if (tool === 'turn') return indices.map(ring);
  const arms = indices.filter((index) => Math.abs(facing[index]) < 0.98).map(arm);
  if (tool === 'scale') return [...(stretches ? arms : []), handle(axisNames, 'even', knob(middle, 14))];
  return [...indices.filter((index) => Math.abs(facing[index]) > 0.2).map(plane), ...arms];
}

/**
 * Which way the world's axes point.
 * @param {number[][]} view
 * @param {number[]} centre
 */
export function compass(view, [x, y]) {
  const arms = [0, 1, 2].sort((a, b) => view[2][a] - view[2][b]).map((index) => {
    const [dx, dy] = [view[0][index] * 22, view[1][index] * -22];
    return shape('g', { class: axisNames[index] }, shape('path', { class: 'stroke', d: `M0 0L${dx} ${dy}` }),
      shape('circle', { class: 'solid', cx: dx, cy: dy, r: 7 }), shape('text', { x: dx, y: dy }, axisNames[index].toUpperCase()));
  });
  return shape('g', { class: 'compass', transform: `translate(${x} ${y})` }, shape('circle', { r: 33 }), ...arms);
}
