import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../../src/base/content.ts';
import { buildCounted } from '../../src/language/counting/counter.ts';
import { stepsIn, totalOf } from '../../src/language/counting/steps.ts';
import { withSession } from '../../src/session/session.ts';
import { folderWith } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { SAMPLERS } from './programs.ts';

const LIMITS = { timeMs: 20_000, memoryMiB: 512, outputMiB: 1 };

type Count = (input: string, mostSteps?: number) => Promise<{ output: string; steps: ReadonlyMap<string, number> }>;

function withCounted(files: Record<string, string>, use: (count: Count) => Promise<void>) {
  const path = join(folderWith(files), Object.keys(files)[0]);
  return withSession({ jobs: 1 }, async ({ builder, pool }) => {
    const counted = await buildCounted(builder, await builder.read({ path, ownCode: true }));
    await use(async (input, mostSteps = 1e12) => {
      const facts = await pool.run(counted.cappedAt(mostSteps).launch(LIMITS), { stdin: Buffer.from(input) });
      return { output: textOf(facts.stdout), steps: stepsIn(facts.stderr) ?? expect.fail(facts.stderr) };
    });
  });
}

test.for(SAMPLERS)('$file: work in the library is counted, and no more', async (sampler, context) => {
  needs(context, sampler.tool);
  const { file, n, linear, constant, source } = sampler;
  const statements = [...linear, ...constant];
  await withCounted({ [file]: source(statements) }, async (count) => {
    const powers = {};
    for (const [index, statement] of statements.entries()) {
      const [small, large] = [await count(`${n} ${index}`), await count(`${2 * n} ${index}`)];
      expect(small.output).toMatch(/^-?\d+ \d+/);
      powers[statement] = Math.round(Math.log2(totalOf(large.steps) / totalOf(small.steps)));
    }
    expect(powers).toEqual(Object.fromEntries(statements.map((each) => [each, linear.includes(each) ? 2 : 1])));
    expect(await count(`${n} 1`)).toEqual(await count(`${n} 1`));
  });
});

test.for([
  ['a.c', 'gcc', 'int main() { for (volatile int i = 0;; i++); }'],
  ['a.py', 'python3', 'while True:\n    try: pass\n    except BaseException: pass'],
  ['Main.java', 'javac', 'class Main { public static void main(String[] a) { for (;;); } }'],
])('%s: an endless loop stops at the cap', async ([file, tool, source], context) => {
  needs(context, tool);
  await withCounted({ [file]: source }, async (count) => {
    const total = totalOf((await count('', 100_000)).steps);
    expect(total).toBeGreaterThan(100_000);
    expect(total).toBeLessThan(300_000);
  });
});

test('a rewritten Python program means what it meant, and its modules are counted', async (context) => {
  needs(context, 'python3');
  const main = `import os, sys, spin
class Bag(list):
    def insert(self, item): self.append(item)
def sum(items): return 'own'
def noisy(value): print('once', end=' '); return value
def numbers():
    "doc"
    yield from range(3)
bag, items, rest = Bag(), [3, 1, 2], numbers()
bag.insert(5)
items[noisy(0)] += 1
del items[:1]
print(bag, sum(items), items, any(rest), list(rest), numbers.__doc__, 2 not in items, __name__, sys.argv[1:])
spin.spin(int(input()))
sys.stdout.flush()
os._exit(0)`;
  await withCounted({ 'a.py': main, 'spin.py': 'def spin(n):\n    for _ in range(n): pass' }, async (count) => {
    const { output, steps } = await count('50000');
    expect(output).toBe('once [5] own [1, 2] True [2] doc False __main__ []\n');
    expect(totalOf(steps)).toBeGreaterThan(50_000);
  });
});
