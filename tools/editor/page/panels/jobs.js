import { box, fill } from '../dom.js';
import { clamp, roundStep, rounded, timeText } from '../numbers.js';
import { Chart, colourOf, ink, legendLine } from './chart.js';

/** @typedef {[name: string, start: number, duration: number]} Zone */

const margin = 96;
const ruler = 22;

/** How many others each zone lies inside. @param {Zone[]} zones */
function nest(zones) {
  /** @type {number[]} */
  let ends = [];
  return zones.toSorted((a, b) => a[1] - b[1] || b[2] - a[2]).map(([name, start, duration]) => {
    ends = [...ends.filter((end) => end > start + 1e-6), start + duration];
    return { name, start, duration, depth: ends.length - 1 };
  });
}

/** What each thread did in one frame. @type {import('./dock.js').MakePanel} */
export function jobsPanel() {
  /** @type {{name: string, zones: ReturnType<nest>}[]} */
  let threads = [];
  /** The shares of the frame at which the view starts and ends. */
  let [from, to] = [0, 1];
  const legend = box('legend');

  const chart = new Chart(({ width, height }) => {
    const all = threads.flatMap(({ zones }) => zones);
    if (all.length === 0) return;
    const first = all.reduce((least, { start }) => Math.min(least, start), Infinity);
    const whole = all.reduce((most, { start, duration }) => Math.max(most, start + duration - first), 1e-3);
    const scale = (width - margin - 10) / (whole * (to - from));
    const xOf = (/** @type {number} */ time) => Math.max(margin + (time - whole * from) * scale, margin);
    const step = roundStep(80 / scale);
    for (let time = Math.ceil(whole * from / step) * step; time <= whole * to; time += step) {
      chart.block([xOf(time), 4, 1, height], ink.rule);
      chart.write(`${rounded(time, 4)} ms`, xOf(time) + 4, 11);
    }
    const depths = threads.map(({ zones }) => zones.reduce((most, { depth }) => Math.max(most, depth + 1), 1));
    const row = clamp((height - ruler - 6 * threads.length) / depths.reduce((sum, depth) => sum + depth), 2, 20);
    let top = ruler;
    threads.forEach(({ name: thread, zones }, index) => {
      chart.block([0, top - 3, width, 1], ink.rule);
      chart.write(thread, 10, top + row / 2, ink.text);
      for (const { name, start, duration, depth } of zones) {
        const [left, right] = [xOf(start - first), xOf(start - first + duration)];
        if (right > margin) chart.block([left, top + depth * row, right - left - 0.5, row - 1], colourOf(name.split('.')[0]), `${name}: ${timeText(duration)}`, name);
      }
      top += depths[index] * row + 6;
    });

    /** @type {Map<string, number>} */
    const totals = new Map();
    for (const { name, duration } of all) totals.set(name, (totals.get(name) ?? 0) + duration);
    fill(legend, ...[...totals].sort((a, b) => b[1] - a[1]).slice(0, 20).map(([name, time]) => legendLine(colourOf(name.split('.')[0]), name, timeText(time))));
  });
  chart.canvas.addEventListener('wheel', (event) => {
    const at = from + (to - from) * clamp((event.offsetX - margin) / (chart.width - margin), 0, 1);
    const factor = event.deltaY > 0 ? 1.4 : to - from > 1e-4 ? 1 / 1.4 : 1;
    [from, to] = [from, to].map((end) => clamp(at + (end - at) * factor, 0, 1));
    chart.redraw();
  }, { passive: true });

  return {
    topic: 'jobs',
    root: box('panel', chart.root, box('side', legend)),
    /** @param {{threads: {name: string, zones: Zone[]}[]}} message */
    show(message) {
      threads = message.threads.filter(({ name, zones }) => zones.length > 0 || name.startsWith('worker'))
        .map(({ name, zones }) => ({ name, zones: nest(zones) }))
        .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
      chart.redraw();
    },
  };
}
