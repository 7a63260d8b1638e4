import { box, element, fill, label, styled } from '../dom.js';
import { sizeText } from '../numbers.js';

/** @typedef {{name: string, parent: string, budget: number, bytes: number, peak: number}} Pool */

/** The tree of memory pools, each against its budget. @type {import('./dock.js').MakePanel} */
export function poolsPanel() {
  const root = box('scroll table pools');

  /** @type {(pools: Pool[], parent: string, depth: number) => HTMLElement[]} */
  const linesOf = (pools, parent, depth) => pools.filter((pool) => pool.parent === parent).flatMap(({ name, budget, bytes, peak }) => {
    const share = (/** @type {number} */ used) => `${Math.min(100 * used / budget, 100)}%`;
    const meter = budget > 0
      ? styled(element('div', { class: `meter${bytes > budget * 0.9 ? ' full' : ''}`, role: 'meter' }), { '--used': share(bytes), '--peak': share(peak) })
      : box('');
    const line = box(`table-line${depth === 0 ? ' strong' : ''}`, styled(label('indented', name), { '--depth': depth }), meter,
      label('figure', sizeText(bytes)), label('figure faint', sizeText(peak)), label('figure', budget > 0 ? sizeText(budget) : 'none'));
    return [line, ...linesOf(pools.filter((pool) => pool.name !== name), name, depth + 1)];
  });

  return {
    topic: 'pools',
    root,
    show: ({ pools }) => fill(root,
      box('table-line head', label('', 'Pool'), label('', ''), ...['In use', 'Peak', 'Budget'].map((title) => label('figure', title))),
      ...linesOf(pools, '', 0)),
  };
}
