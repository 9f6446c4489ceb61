import type { LearnResult, StressResult } from '../../src/index.ts';
import { folderWith, judgeJson, median, type Row, timed } from '../kit.ts';
import {
  GENERATOR_START,
  PLANTED,
  type Planted,
  SOLUTION_START,
  VALIDATOR_END,
  VALIDATOR_START,
} from './learn/problems.ts';

const MATERIAL = ['--gen', 'gen.py', '--validator', 'validator.py'];
const MOST_RATIO = 1.5;

export default async function* (): AsyncGenerator<Row> {
  const firstMs: number[] = [];
  const ratios: Record<'with a validator' | 'from the generator alone', number[]> = {
    'with a validator': [],
    'from the generator alone': [],
  };
  for (const problem of PLANTED) {
    const cwd = await folderOf(problem);
    const first = await judgeJson<LearnResult>(['learn', ...MATERIAL], { cwd });
    firstMs.push(first.ms);
    ratios['with a validator'].push(await ratioOf(problem, cwd, MATERIAL));
    ratios['from the generator alone'].push(await ratioOf(problem, cwd, MATERIAL.slice(0, 2)));
  }
  for (const [material, all] of Object.entries(ratios)) {
    const within = all.filter((ratio) => ratio <= MOST_RATIO).length;
    const misses = PLANTED.flatMap(({ name }, at) =>
      (all[at] as number) > MOST_RATIO ? `; ${all[at]?.toFixed(1)}× for ${name}` : [],
    );
    yield {
      what: `Counterexamples within ${MOST_RATIO} times the smallest, in bytes, ${material}`,
      measured: `${within} of ${all.length} (median ${median(all).toFixed(2)}×${misses.join('')})`,
      target: '9 in 10',
      met: within >= 0.9 * all.length,
    };
  }
  const worstMs = Math.max(...firstMs);
  yield {
    what: 'A first `judge learn`, with a Python generator and a Python validator that gives no reasons',
    measured: `${(median(firstMs) / 1000).toFixed(1)} s, and ${(worstMs / 1000).toFixed(1)} s at worst`,
    target: 'within 3 s',
    met: worstMs <= 3000,
  };
}

/** Also checks that the stated smallest input is valid, and a counterexample. */
async function folderOf({ name, generator, validator, solution, smallest }: Planted): Promise<string> {
  const cwd = folderWith({
    'gen.py': GENERATOR_START + generator,
    'validator.py': VALIDATOR_START + validator + VALIDATOR_END,
    'right.py': `BUG = False\n${SOLUTION_START}${solution}`,
    'wrong.py': `BUG = True\n${SOLUTION_START}${solution}`,
    smallest,
  });
  const check =
    'python3 validator.py <smallest && [ "$(python3 right.py <smallest)" != "$(python3 wrong.py <smallest)" ] && echo fails';
  if ((await timed(['sh', '-c', check], { cwd })).stdout !== 'fails')
    throw new Error(`${name}: its smallest input is no counterexample`);
  return cwd;
}

async function ratioOf({ smallest }: Planted, cwd: string, material: string[]): Promise<number> {
  const { result } = await judgeJson<StressResult>(
    ['stress', 'wrong.py', '--ref', 'right.py', ...material, '--seed', '1'],
    { cwd },
  );
  return (result.counterexample?.input.length ?? Number.POSITIVE_INFINITY) / smallest.length;
}
