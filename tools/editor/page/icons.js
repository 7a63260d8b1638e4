import { shape } from './dom.js';

/** Strokes on a square of 16. @type {Record<string, string>} */
const paths = {
  save: 'M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5V9h6v4.5',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  move: 'M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2',
  turn: 'M13.5 8a5.5 5.5 0 1 1-1.8-4.1M12.5 1.5v3h-3',
  scale: 'M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4',
  snap: 'M3 2.5h3V8a2 2 0 0 0 4 0V2.5h3V8A5 5 0 0 1 3 8zM3 5h3M10 5h3',
  axes: 'M4 2v10h10M4 12l6-6M2.5 3.5 4 2l1.5 1.5M12.5 10.5 14 12l-1.5 1.5',
  play: 'M4.5 2.5v11l9-5.5z',
  stop: 'M3.5 3.5h9v9h-9z',
  orbit: 'M10 8a2 2 0 1 1-4 0 2 2 0 0 1 4 0M4.5 5.3C2.7 5.9 1.5 6.9 1.5 8c0 2 2.9 4 6.5 4s6.5-2 6.5-4c0-1.1-1.2-2.1-3-2.7',
  fly: 'M14 2 2 7l5 2 2 5zM14 2 7 9',
  frame: 'M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5M6.5 6.5h3v3h-3z',
  live: 'M1.5 8h3l2-5 3 10 2-5h3',
  duplicate: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  delete: 'M2.5 4h11M6 4V2.5h4V4M4 4l.7 9.5h6.6L12 4M6.7 6.5V11M9.3 6.5V11',
  group: 'M2 2h5v5H2zM9 9h5v5H9zM10 2.5h3.5V6M6 13.5H2.5V10',
  rename: 'm2.5 13.5.7-3 8-8 2.3 2.3-8 8zM9.5 4.2l2.3 2.3',
  reset: 'M3 8.5a5 5 0 1 0 1.5-4M3.5 2v3h3',
  apply: 'M8 13V4M4.5 7.5 8 4l3.5 3.5M3 2h10',
  refresh: 'M2.5 7a5.5 5.5 0 0 1 10-2.3M13 1.8V5H9.8M13.5 9a5.5 5.5 0 0 1-10 2.3M3 14.2V11h3.2',
  chevron: 'm6 4 4 4-4 4',
  warning: 'M8 2 1.5 13.5h13zM8 6.5v3.3M8 11.6v.1',
  city: 'M1.5 14h13M3 14V6h3.5v8M6.5 6V2h4v12M10.5 8.5H13V14',
  prefab: 'M8 1.5 14.5 5 8 8.5 1.5 5zM1.5 8 8 11.5 14.5 8M1.5 11 8 14.5l6.5-3.5',
  mesh: 'M8 1.5 13.5 4.5v7L8 14.5l-5.5-3v-7zM2.5 4.5 8 7.5l5.5-3M8 7.5v7',
  instanced_mesh: 'M2 9h5v5H2zM9 9h5v5H9zM5.5 2h5v5h-5z',
  foliage: 'M8 1.5 4.5 6.5H6L3 11.5h10l-3-5h1.5zM8 11.5v3',
  light: 'M6 11.5c0-2-2-2.7-2-5.5a4 4 0 0 1 8 0c0 2.8-2 3.5-2 5.5zM6.5 14h3',
  trigger: 'M9 1.5 3.5 9H8l-1 5.5L12.5 7H8z',
  entity: 'M10.5 4.5a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M3 14a5 5 0 0 1 10 0z',
  collision: 'M8 1.5 13.5 3.5c0 6-2 9-5.5 11-3.5-2-5.5-5-5.5-11z',
  decal: 'M2.5 2.5h11v7l-4 4h-7zM13.5 9.5h-4v4',
  particles: 'M6 3v6M3 6h6M12 2v3M10.5 3.5h3M11 9.5v4M9 11.5h4M4 12.5v.1',
  data: 'M2 2h6l6 6-6 6-6-6zM5.2 5.2v.1',
};

/** @param {string} name Any other is a type of data node. */
export function icon(name) {
  const known = Object.hasOwn(paths, name) ? name : 'data';
  return shape('svg', { class: `icon ${known}`, viewBox: '0 0 16 16', width: 16, height: 16, 'aria-hidden': 'true' },
    shape('path', { d: paths[known] }));
}
