import type { GrowthResult } from '../../../src/growth/result.ts';
import { judgeJson, type Row } from '../../kit.ts';

export interface KnownGrowth {
  name: string;
  power: number;
  args: string[];
}

const TOLERANCE = 0.3;
/** A quarter of the default, which leaves smaller sizes and so a harder fit. */
const FOR = '3s';
/** `GROWTH_RUNS=20` gives the full figure, and takes twenty times as long. Each run has another seed. */
const RUNS = Number(process.env.GROWTH_RUNS ?? 1);

export async function* growthRows(programs: KnownGrowth[]): AsyncGenerator<Row> {
  for (const { name, power, args } of programs) {
    const results: GrowthResult[] = [];
    for (let run = 0; run < RUNS; run++) {
      const { result } = await judgeJson<GrowthResult>(['growth', ...args, '--for', FOR, '--seed', String(run)]);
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
}
