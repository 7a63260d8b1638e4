import { box, fill, menuOf } from '../dom.js';
import { clamp, countText, roundStep } from '../numbers.js';
import { Chart, ink, legendLine } from './chart.js';

/** @typedef {{index: number, bounds: import('../types.js').Box, realm: string, proxy_tier: number, nodes: number}} Sector */

/** A sector that reaches this far out of the world is scenery on the horizon, which would dwarf the rest. */
const backdropMetres = 500;
/** In the order of painting. @type {Record<string, string>} */
const colours = { absent: '#566074', loaded: '#5b9cf5', attached: '#4cc38a', loading: '#f0b34a', failed: '#f2645f' };
/** @type {Record<string, (sector: Sector) => boolean>} */
const layers = {
  Exterior: (sector) => sector.realm === 'exterior' && sector.proxy_tier === 0,
  'Interiors and quests': (sector) => sector.realm !== 'exterior',
  'Skyline proxies': (sector) => sector.proxy_tier > 0,
};

/** A map of the sectors by state, with north at the top. @type {import('./dock.js').MakePanel} */
export function sectorsPanel(editor) {
  /** @type {Sector[]} */
  let sectors = [];
  /** @type {any} */
  let latest = null;
  let layer = 'Exterior';
  let zoom = 1;
  const legend = box('legend');

  const chart = new Chart(({ pen, width, height }) => {
    if (!latest) return;
    const states = new Map(Object.keys(colours).flatMap((state) => (latest[state] ?? []).map((/** @type {number} */ index) => [index, state])));
    const shown = sectors.filter(layers[layer]);
    const reach = (/** @type {number} */ axis) => [...shown.map(({ bounds }) => bounds), ...latest.observers.map((/** @type {number[]} */ eye) => ({ low: eye, high: eye }))]
      .reduce(([least, most], { low, high }) => [Math.min(least, low[axis]), Math.max(most, high[axis])], [Infinity, -Infinity]);
    const [[west, east], [north, south]] = [reach(0), reach(2)];
    const scale = zoom * Math.min((width - 24) / Math.max(east - west, 32), (height - 24) / Math.max(south - north, 32));
    // The nearer the view, the more it follows the first observer.
    const [eyeX, , eyeZ] = latest.observers[0];
    const middle = [eyeX + ((west + east) / 2 - eyeX) / zoom, eyeZ + ((north + south) / 2 - eyeZ) / zoom];
    const pixelOf = (/** @type {number[]} */ [x, , z]) => [width / 2 + (x - middle[0]) * scale, height / 2 + (z - middle[1]) * scale];

    const lines = Object.entries(colours).map(([state, colour]) => {
      const these = shown.filter(({ index }) => (states.get(index) ?? 'absent') === state);
      pen.strokeStyle = `${colour}${state === 'absent' ? '50' : 'b0'}`;
      for (const { index, bounds, nodes } of these) {
        const [[left, top], [right, bottom]] = [pixelOf(bounds.low), pixelOf(bounds.high)];
        chart.block([left, top, right - left, bottom - top], `${colour}12`, `Sector ${index}: ${countText(nodes, 'node')}, ${state}`);
        pen.strokeRect(left, top, right - left, bottom - top);
      }
      return legendLine(colour, state, these.length.toLocaleString('en'));
    });
    for (const [x, y] of latest.observers.map(pixelOf)) {
      chart.block([x - 4, y - 4, 8, 8], ink.dark);
      chart.block([x - 3, y - 3, 6, 6], '#fff', 'An observer');
    }
    const metres = roundStep(60 / scale);
    chart.block([12, height - 12, metres * scale, 2], ink.faint);
    chart.write(`${metres} m`, 12, height - 22);
    fill(legend, ...lines, legendLine('transparent', 'nodes attached', latest.attached_nodes.toLocaleString('en')));
  });
  chart.canvas.addEventListener('wheel', (event) => {
    zoom = clamp(zoom * 1.25 ** -Math.sign(event.deltaY), 1, 200);
    chart.redraw();
  }, { passive: true });

  const load = async () => {
    const [all, { bounds: world }] = await Promise.all([editor.rpc.call('world.sectors'), editor.rpc.call('world.info')]);
    sectors = all.filter((/** @type {Sector} */ { bounds }) =>
      [0, 2].every((axis) => bounds.low[axis] > world.low[axis] - backdropMetres && bounds.high[axis] < world.high[axis] + backdropMetres));
    chart.redraw();
  };
  editor.on(['stage'], load);
  load();
  const choice = menuOf({ 'aria-label': 'Layer' }, Object.keys(layers), layer, (chosen) => {
    layer = chosen;
    chart.redraw();
  });
  return {
    topic: 'sectors',
    root: box('panel', chart.root, box('side', choice, legend)),
    show(message) {
      if (JSON.stringify(message) === JSON.stringify(latest)) return;
      latest = message;
      chart.redraw();
    },
  };
}
