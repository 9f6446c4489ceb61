import { formatMs } from '../../../src/base/units.ts';
import type { GrowthResult } from '../../../src/growth/result.ts';
import { judgeJson, type Row } from '../../kit.ts';

export interface KnownGrowth {
  name: string;
  power: number;
  args: string[];
}

const TOLERANCE = 0.3;
/** `GROWTH_RUNS=20` gives the full figure, and takes twenty times as long. Each run has another seed. */
const RUNS = Number(process.env.GROWTH_RUNS ?? 1);

export async function* growthRows(programs: KnownGrowth[]): AsyncGenerator<Row> {
  let longestMs = 0;
  for (const { name, power, args } of programs) {
    const results: GrowthResult[] = [];
    for (let run = 0; run < RUNS; run++) {
      const { ms, result } = await judgeJson<GrowthResult>(['growth', ...args, '--seed', String(run)]);
      longestMs = Math.max(longestMs, ms);
      results.push(result);
    }
    const close = results.filter(({ exponent }) => exponent !== null && Math.abs(exponent - power) <= TOLERANCE).length;
    const seen = new Set(
      results.map(({ exponent, shape, countedPoints }) => `${exponent ?? shape}${countedPoints ? '' : ' (timed)'}`),
    );
    yield {
      what: `${name}, truly ${power}`,
      measured: `${[...seen].sort().join(', ')}: ${close} of ${RUNS} within ${TOLERANCE}`,
      target: '19 in 20',
      met: close >= 0.95 * RUNS,
    };
  }
  yield {
    what: 'the longest run, builds included',
    measured: formatMs(longestMs),
    target: '15 s',
    met: longestMs <= 15_000,
  };
}
