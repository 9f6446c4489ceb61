import { chmodSync, closeSync, cpSync, fstatSync, mkdirSync, openSync, readSync, renameSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { type Content, writeContent } from '../base/content.ts';
import { Interrupted, JudgeFault } from '../base/errors.ts';
import { statOf } from '../base/files.ts';
import { removeQuietly, temporaryFolder, temporaryPath } from '../base/temporary.ts';
import { KIB, MIB } from '../base/units.ts';
import type { Ending, Facts, Launch, Mechanisms, Run, Runner, RunOptions, StopReason } from './types.ts';

const POLL_MS = 10;
const STDERR_BYTES = 64 * KIB;

/** The runner for machines with no C compiler: wall time stands in for CPU time, and memory is not measured. */
export class PlainRunner implements Runner {
  readonly #closed = new AbortController();

  async runSome(launch: Launch, [run]: readonly Run[], { signal }: RunOptions = {}): Promise<Facts[]> {
    if (!run) return [];
    const folder = temporaryFolder('plain');
    try {
      return [await runIn(folder, launch, run, () => this.#closed.signal.aborted || signal?.aborted === true)];
    } finally {
      removeQuietly(folder);
    }
  }

  async interact(): Promise<never> {
    throw new JudgeFault('no-supervisor', 'interactive problems need the native supervisor: install a C compiler');
  }

  async mechanisms(): Promise<Mechanisms> {
    return { native: false, confined: false, namespaces: false, readOnlyTree: false, landlockAbi: 0, seccomp: false };
  }

  async close(): Promise<void> {
    this.#closed.abort();
  }
}

async function runIn(folder: string, launch: Launch, run: Run, isAborted: () => boolean): Promise<Facts> {
  const scratch = join(folder, 'scratch');
  const aliases = (launch.inputAliases ?? []).map((name): [string, Content] => [name, run.stdin]);
  placeFiles(scratch, { ...Object.fromEntries(aliases), ...run.files });
  const [stdin, stdout, stderr] = [join(folder, 'stdin'), temporaryPath('output'), join(folder, 'stderr')];
  writeContent(stdin, run.stdin);

  const { timeMs, memoryMiB, outputMiB } = launch.limits;
  // The limit on CPU time only ends a loop that has outlived a killed judge.
  const mostSeconds = Math.ceil(((launch.killAfterMs ?? timeMs) / 1000 + 1) * availableParallelism());
  const script = `ulimit -s ${Math.floor((launch.stackMiB ?? memoryMiB) * KIB)} 2>/dev/null
    ulimit -c 0; ulimit -t ${mostSeconds}; i=$1 o=$2 e=$3; shift 3; exec "$@" <"$i" >"$o" 2>"$e"`;
  const child = execa('/bin/sh', ['-c', script, 'sh', stdin, stdout, stderr, ...launch.argv, ...(run.args ?? [])], {
    cwd: scratch,
    env: { ...launch.env, HOME: scratch, TMPDIR: scratch },
    extendEnv: false,
    stdio: 'ignore',
    detached: true,
    reject: false,
  });
  const started = performance.now();
  const isFlooding = (): boolean => [stdout, stderr].some((path) => (statOf(path)?.size ?? 0) > outputMiB * MIB);
  let stop: StopReason | undefined;
  const watch = setInterval(() => {
    if (isFlooding()) stop = 'output';
    else if (performance.now() - started > (launch.killAfterMs ?? timeMs) + POLL_MS) stop = 'cpu';
    if (stop || isAborted()) killGroup(child.pid);
  }, POLL_MS);
  const { exitCode = 127, signal } = await child;
  const wallMs = performance.now() - started;
  clearInterval(watch);
  killGroup(child.pid);
  if (isAborted()) throw new Interrupted();

  if (isFlooding()) stop = 'output';
  if (run.keepIn && statOf(join(scratch, 'out'))) cpSync(join(scratch, 'out'), run.keepIn, { recursive: true });
  const usedOutput = statOf(stdout)?.size
    ? undefined
    : launch.outputAliases?.find((name) => statOf(join(scratch, name))?.isFile());
  if (usedOutput) renameSync(join(scratch, usedOutput), stdout);
  const ending: Ending = stop
    ? { kind: 'stopped', reason: stop }
    : signal
      ? { kind: 'signalled', signal }
      : { kind: 'exited', code: exitCode };
  return { ending, cpuMs: wallMs, wallMs, peakKiB: null, stdout: { path: stdout }, stderr: tailOf(stderr), usedOutput };
}

function placeFiles(folder: string, files: Record<string, Content>): void {
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (name.endsWith('/')) continue;
    writeContent(path, content);
    chmodSync(path, 0o755);
  }
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is already empty.
  }
}

function tailOf(path: string): string {
  const file = openSync(path, 'r');
  const buffer = Buffer.alloc(STDERR_BYTES);
  const size = readSync(file, buffer, 0, STDERR_BYTES, Math.max(0, fstatSync(file).size - STDERR_BYTES));
  closeSync(file);
  return buffer.toString('utf8', 0, size);
}
