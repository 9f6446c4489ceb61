import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../src/base/installation.ts';

/** One figure. A part of the benchmark is a function that yields these. */
export interface Row {
  what: string;
  /** With its baseline, such as "0.61 of the shell loop (240 ms / 393 ms)". */
  measured: string;
  target?: string;
  met?: boolean;
}

export type Part = () => AsyncGenerator<Row>;

export interface Timed {
  ms: number;
  stdout: string;
  /** For `WATCHED_JUDGE`: the peak memory of its own process, and the CPU time of all that it started. */
  peakMiB: number;
  childrenMs: number;
}

export interface TimeOptions {
  cwd?: string;
  oneCore?: boolean;
  env?: Record<string, string>;
}

const root = mkdtempSync(join(realpathSync(tmpdir()), 'judge-bench-'));
process.once('exit', () => rmSync(root, { recursive: true, force: true }));

export const JUDGE = [process.execPath, packagePath('dist/judge.cjs')];

const MS_PER_TICK = 10;
const PROBE = `if (require('node:worker_threads').isMainThread) process.on('exit', () => {
  const read = (name) => require('node:fs').readFileSync('/proc/self/' + name, 'utf8');
  const [user, system] = read('stat').split(') ')[1].split(' ').slice(13, 15);
  console.error('usage', /VmHWM:\\s*(\\d+)/.exec(read('status'))[1], String(Number(user) + Number(system)));
});`;
const probe = join(root, 'probe.cjs');
writeFileSync(probe, PROBE);

/** The judge, made to report what it used. */
export const WATCHED_JUDGE = [process.execPath, '--require', probe, packagePath('dist/judge.cjs')];

export const CACHE = join(root, 'cache');

/** Both sides of every comparison get this, and nothing else of the caller's: some variables slow Node's start. */
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME, LANG: 'C.UTF-8', JUDGE_CACHE_DIR: CACHE };

export function folderWith(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(root, 'part-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Wall time of a whole command, whose exit status must be 0 or 1. */
export async function timed(argv: string[], { cwd = root, oneCore, env }: TimeOptions = {}): Promise<Timed> {
  const [file = '', ...args] = oneCore ? ['taskset', '-c', '0', ...argv] : argv;
  const started = performance.now();
  const { exitCode, stdout, stderr } = await execa(file, args, {
    cwd,
    env: { ...ENV, ...env },
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
  });
  if (exitCode !== 0 && exitCode !== 1)
    throw new Error(`${argv.join(' ')} ended with status ${exitCode}:\n${stdout}${stderr}`);
  const ms = performance.now() - started;
  const [, peakKiB, ticks] = /^usage (\d+) (\d+)$/m.exec(stderr) ?? [];
  return { ms, stdout, peakMiB: Number(peakKiB) / 1024, childrenMs: Number(ticks) * MS_PER_TICK };
}

/** Runs `judge ARGS --json`. */
export async function judgeJson<Result>(
  args: string[],
  options?: TimeOptions,
): Promise<{ ms: number; result: Result }> {
  const { ms, stdout } = await timed([...JUDGE, ...args, '--json'], options);
  return { ms, result: JSON.parse(stdout) as Result };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The median of each measurement, taken in turns so that all see the same machine. */
export async function inTurns(rounds: number, ...measurements: (() => Promise<number>)[]): Promise<number[]> {
  const samples = measurements.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index]?.push(await measure());
  }
  return samples.map(median);
}
