import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { EMPTY, textOf } from '../../src/base/content.ts';
import { Interrupted } from '../../src/base/errors.ts';
import { temporaryRoot } from '../../src/base/temporary.ts';
import { cachedFolder } from '../../src/cache/folders.ts';
import { readablePaths } from '../../src/language/readable.ts';
import { RunnerPool } from '../../src/run/pool.ts';
import { ADDITION, folderWith, json } from '../support/cli.ts';
import { processesMarked } from '../support/processes.ts';
import { needs } from '../support/tools.ts';

const PATIENCE = { timeout: 30_000, interval: 10 };
const shortSleep = () => `0.9${String(Math.random()).slice(2, 14)}`;
afterEach(() => vi.unstubAllEnvs());

test.for([[[]], [['--no-sandbox']]])(
  'a temporary folder deleted under a run is made again %j',
  async ([flags], context) => {
    needs(context, 'cc');
    const mark = shortSleep();
    const folder = folderWith({ ...ADDITION, 'a.sh': `echo 3 > $TMPDIR/kept; sleep ${mark}; cat $TMPDIR/kept` });
    const env = { TMPDIR: join(folder, 'tmp') };
    mkdirSync(env.TMPDIR);
    const judged = json(folder, ['a.sh', '--cases', 't', '--time-limit', '10', ...flags], { env });
    await expect.poll(() => processesMarked(mark).length, PATIENCE).toBe(1);
    rmSync(env.TMPDIR, { recursive: true });
    expect((await judged).verdict).toBe('AC');
  },
);

test('a build deleted under a run is JE, and the same pool works again afterwards', async (context) => {
  needs(context, 'cc');
  const cache = folderWith();
  vi.stubEnv('JUDGE_CACHE_DIR', cache);
  const mark = shortSleep();
  const pool = new RunnerPool(1, { enabled: true, require: [], disable: [] });
  const run = async () => {
    const { path } = await cachedFolder('builds', 'key', async (folder) => writeFileSync(join(folder, 'part'), '3'));
    const launch = {
      argv: ['/bin/sh', '-c', `sleep $0; cat ${path}/part`, mark],
      env: {},
      readable: [...readablePaths([], []), path],
      limits: { timeMs: 10_000, memoryMiB: 64, outputMiB: 1 },
    };
    return textOf((await pool.run(launch, { stdin: EMPTY })).stdout);
  };
  try {
    const first = run();
    await expect.poll(() => processesMarked(mark).length, PATIENCE).toBe(2);
    rmSync(cache, { recursive: true });
    await expect(first).rejects.toMatchObject({ code: 'cache-lost', exitStatus: 3 });
    // This ends the supervisor too, whose own build has gone with the cache.
    rmSync(temporaryRoot(), { recursive: true });
    expect(await run()).toBe('3');
  } finally {
    await pool.close();
  }
});

test('what was being built when the cache was deleted is not kept', async () => {
  const cache = folderWith();
  vi.stubEnv('JUDGE_CACHE_DIR', cache);
  const halfLost = async (folder: string) => {
    rmSync(cache, { recursive: true });
    mkdirSync(folder, { recursive: true });
  };
  await expect(cachedFolder('builds', 'key', halfLost)).rejects.toMatchObject({ code: 'cache-lost' });
  expect(readdirSync(join(cache, 'v1/builds'))).toEqual([]);
});

test("one caller's abort does not reach another that waits for the same folder", async () => {
  vi.stubEnv('JUDGE_CACHE_DIR', folderWith());
  let made = 0;
  const results = await Promise.allSettled([
    cachedFolder('builds', 'key', () => Promise.reject(new Interrupted())),
    cachedFolder('builds', 'key', async () => ++made),
    cachedFolder('builds', 'key', async () => ++made),
  ]);
  expect(results).toMatchObject([{ reason: { code: 'interrupted' } }, { value: { meta: 1 } }, { value: { meta: 1 } }]);
});
