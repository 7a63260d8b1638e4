import { box, element, fill, label, styled } from '../dom.js';
import { countText, roundStep, sizeText, timeText } from '../numbers.js';
import { Chart, colourOf, ink } from './chart.js';

/** @typedef {{name: string, ms?: number, dropped?: boolean}} Pass */
/** @typedef {{name: string, view: number, kind: string, after: number[], passes: Pass[]}} GraphNode */
/** @typedef {{name: string, offset: number, bytes: number, first_pass: number, last_pass: number}} Transient */

const margin = 58;
const top = 26;

/** @param {Pass[]} passes */
const timeOf = (passes) => passes.reduce((sum, { ms }) => sum + (ms ?? 0), 0);

/** The render graph's nodes with their passes' times, and where each transient lies and for how long. @type {import('./dock.js').MakePanel} */
export function graphPanel() {
  /** @type {{nodes: GraphNode[], memory: Transient[]}} */
  let graph = { nodes: [], memory: [] };
  const list = box('scroll table passes');

  const chart = new Chart(({ width, height }) => {
    const passes = graph.nodes.flatMap((node) => node.passes.map(({ name }) => ({ name, node: node.name })));
    const heap = Math.max(...graph.memory.map(({ offset, bytes }) => offset + bytes), 1);
    const apart = graph.memory.reduce((sum, { bytes }) => sum + bytes, 0);
    const [across, down] = [(width - margin - 10) / passes.length, (height - top - 18) / heap];
    chart.write(`Memory by pass: ${countText(graph.memory.length, 'transient')} of ${sizeText(apart)} share ${sizeText(heap)}`, 10, 12, ink.text);
    for (let offset = 0, step = roundStep(40 / Math.abs(down)); offset <= heap; offset += step) {
      chart.block([margin, top + offset * down, width - margin - 10, 1], ink.rule);
      chart.write(sizeText(offset), 10, top + offset * down + 4);
    }
    passes.forEach(({ name, node }, index) => chart.block([margin + index * across, height - 13, across, 7], colourOf(node), name));
    for (const { name, offset, bytes, first_pass: first, last_pass: last } of graph.memory) {
      chart.block([margin + first * across, top + offset * down, (last + 1 - first) * across - 1, bytes * down - 1], colourOf(passes[first].node),
        `${name}: ${sizeText(bytes)}, from ${passes[first].name} to ${passes[last].name}`, name);
    }
  });

  const listPasses = () => {
    const longest = Math.max(...graph.nodes.map(({ passes }) => timeOf(passes)), 1e-6);
    /** @type {(time: number, name: string) => HTMLElement} */
    const bar = (time, name) => styled(box('meter bare'), { '--used': `${100 * time / longest}%`, '--colour': colourOf(name) });
    fill(list,
      box('table-line head', label('', 'Nodes and passes'), label('', ''), label('figure', timeText(timeOf(graph.nodes.flatMap(({ passes }) => passes))))),
      ...graph.nodes.flatMap(({ name, after, passes }) => {
        const earlier = after.map((index) => graph.nodes[index].name).join(', ');
        return [
          element('div', { class: 'table-line strong', title: earlier && `After ${earlier}` },
            element('span', {}, name, label('faint after', earlier && `← ${earlier}`)), bar(timeOf(passes), name), label('figure', passes.length > 0 ? timeText(timeOf(passes)) : '')),
          ...passes.map((pass) => box(`table-line${pass.dropped ? ' faint' : ''}`, styled(label('indented', pass.name), { '--depth': 1 }),
            bar(pass.ms ?? 0, name), label('figure', pass.dropped ? 'dropped' : pass.ms == null ? '' : timeText(pass.ms)))),
        ];
      }));
  };

  return {
    topic: 'graph',
    root: box('panel', list, chart.root),
    show(message) {
      if (JSON.stringify(message) === JSON.stringify(graph)) return;
      graph = message;
      listPasses();
      chart.redraw();
    },
  };
}
