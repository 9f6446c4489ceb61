import { formatMs } from '../../../base/units.ts';
import type { PageSubmission } from '../data.ts';
import { el, svg } from './dom.ts';

const [TOP, BOTTOM] = [16, 116];
/** Even the quickest case keeps a bar that shows its verdict. */
const LEAST_BAR = 4;
const CELL_STYLES: Record<string, string> = {
  '#': 'wall',
  '.': 'free',
  S: 'start',
  o: 'start',
  '*': 'start',
  T: 'target',
  X: 'wall',
};

/** A bar for each case's CPU time, against the limit. */
export function timePlot({ cpuMs, rejected, limitMs, slowestMs }: PageSubmission, names: string[]): HTMLElement {
  const yOf = (ms: number): number => BOTTOM - ((BOTTOM - TOP) * ms) / Math.max(limitMs, slowestMs);
  const step = 100 / Math.max(names.length, 24);
  const bars = names.map((name, index) => {
    const verdict = rejected[index] ?? 'AC';
    const y = Math.min(yOf(cpuMs[index] ?? 0), BOTTOM - (verdict === 'AC' || verdict === 'SKIP' ? 1 : 2) * LEAST_BAR);
    const label = svg(
      'title',
      {},
      `${name}: ${verdict}${verdict === 'SKIP' ? '' : `, ${formatMs(cpuMs[index] ?? 0)}`}`,
    );
    return svg(
      'rect',
      { class: verdict, x: `${index * step}%`, width: `${0.8 * step}%`, y, height: BOTTOM - y },
      label,
    );
  });
  const caption = `CPU time of each case, in suite order; the slowest took ${formatMs(slowestMs)}`;
  const limitY = yOf(limitMs);
  const limit = [
    svg('line', { x1: 0, x2: '100%', y1: limitY, y2: limitY }),
    svg('text', { x: 0, y: limitY - 4 }, `limit ${formatMs(limitMs)}`),
  ];
  return el(
    'figure',
    {},
    svg('svg', { class: 'plot', height: BOTTOM, role: 'img', 'aria-label': caption }, ...bars, ...limit),
    el('figcaption', { class: 'quiet' }, caption),
  );
}

export function pictureOf(rows: string[]): SVGElement {
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const cells = rows.flatMap((row, y) =>
    [...row].map((mark, x) =>
      svg(
        'g',
        { class: CELL_STYLES[mark] ?? 'free' },
        svg('rect', { x, y, width: 1, height: 1 }),
        mark !== '.' && svg('text', { x: x + 0.5, y: y + 0.7 }, mark),
      ),
    ),
  );
  const cellPixels = Math.min(30, 300 / Math.max(width, height));
  return svg(
    'svg',
    {
      class: 'picture',
      viewBox: `0 0 ${width} ${height}`,
      width: width * cellPixels,
      role: 'img',
      'aria-label': rows.join('\n'),
    },
    ...cells,
  );
}
