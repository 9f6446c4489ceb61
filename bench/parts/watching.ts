import { readdirSync, readFileSync } from 'node:fs';
import { EMPTY } from '../../src/base/content.ts';
import { packagePath } from '../../src/base/installation.ts';
import { RunnerPool } from '../../src/run/pool.ts';
import { CACHE, folderWith, median, type Row, timed } from '../kit.ts';

const ROUNDS = 3;
const MOST_SHARE = 0.1;

/** Workers that share a large table, as `multiprocessing` makes them: together they show more memory than they use. */
const workers = (count: number, tableMiB: number): string => `
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
char *volatile table;
int main(void) {
  table = memset(malloc(${tableMiB} << 20), 1, ${tableMiB} << 20);
  for (int i = 0; i < ${count}; i++)
    if (fork() == 0) {
      while (clock() < 2 * CLOCKS_PER_SEC / ${count}) for (volatile int turn = 0; turn < 100000; turn++) {}
      return 0;
    }
  while (wait(0) > 0) {}
}`;

/** The CPU time that the supervisor itself takes, beside that of what it watches. */
export default async function* (): AsyncGenerator<Row> {
  process.env.JUDGE_CACHE_DIR = CACHE;
  const cwd = folderWith({ 'few.c': workers(4, 200), 'many.c': workers(24, 50) });
  for (const name of ['few', 'many']) await timed(['gcc', '-O2', '-o', name, `${name}.c`], { cwd });
  const source = packagePath('reference/break-the-wall/accepted.cpp');
  const build = ['/bin/sh', '-c', 'g++ -O2 -include bits/stdc++.h -o main "$0"', source];
  yield await watch('Watching a C++ build', build, 2048);
  yield await watch('Watching 4 processes that share 200 MiB', [`${cwd}/few`], 256);
  yield await watch('Watching 24 processes that share 50 MiB', [`${cwd}/many`], 256);
}

async function watch(what: string, argv: string[], memoryMiB: number): Promise<Row> {
  const pool = new RunnerPool(1, { enabled: true, require: [], disable: [] });
  const limits = { timeMs: 60_000, memoryMiB, outputMiB: 1 };
  const launch = { argv, env: { PATH: process.env.PATH ?? '' }, readable: ['/'], limits };
  const shares: number[] = [];
  try {
    await pool.info();
    for (let round = 0; round < ROUNDS; round++) {
      const before = descendantsMs(process.pid);
      const { ending, cpuMs, stderr } = await pool.run(launch, { stdin: EMPTY });
      if (ending.kind !== 'exited' || ending.code !== 0)
        throw new Error(`${what}: ${JSON.stringify(ending)} ${stderr}`);
      shares.push((descendantsMs(process.pid) - before) / cpuMs);
    }
  } finally {
    await pool.close();
  }
  const share = median(shares);
  return {
    what,
    measured: `adds ${(100 * share).toFixed(1)}% to its CPU time`,
    target: 'at most 10%',
    met: share <= MOST_SHARE,
  };
}

/** The own CPU time of the processes that now live below `pid`. Between runs, those are the supervisor's two. */
function descendantsMs(pid: number): number {
  const read = (path: string): string[] => readFileSync(`/proc/${path}`, 'utf8').split(' ').filter(Boolean);
  return readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => read(`${pid}/task/${thread}/children`))
    .reduce((sum, child) => sum + Number(read(`${child}/schedstat`)[0]) / 1e6 + descendantsMs(Number(child)), 0);
}
