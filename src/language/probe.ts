import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { Interrupted } from '../base/errors.ts';
import { statOf } from '../base/files.ts';
import { formatMs } from '../base/units.ts';

const PROBE_TIMEOUT_MS = 60_000;
/** Ends the tool and all that it started once descriptor 3 closes, which happens however the judge dies. */
const ON_A_LEASH = '(read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

export class ProbeFailure extends Error {}

interface AskOptions {
  input?: string;
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** Runs a tool in the home folder, where no file that came with a submission can choose the toolchain. */
export async function ask(path: string, args: string[], options: AskOptions = {}): Promise<string> {
  const { input = '', timeoutMs = PROBE_TIMEOUT_MS } = options;
  // A signal of its own, since Node warns when a dozen probes listen to the caller's.
  const signal = options.signal && AbortSignal.any([options.signal]);
  if (signal?.aborted) throw new Interrupted();
  const child = spawn('/bin/sh', ['-c', ON_A_LEASH, 'sh', path, ...args], {
    cwd: statOf(homedir()) ? homedir() : '/',
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  child.stdin.on('error', () => undefined).end(input);
  child.on('exit', () => child.stdio[3]?.destroy());

  let isLate = false;
  const stop = (): void => {
    for (const stream of child.stdio) stream?.destroy();
  };
  const timer = setTimeout(() => {
    isLate = true;
    stop();
  }, timeoutMs);
  signal?.addEventListener('abort', stop);
  const status = await new Promise((resolve, reject) => child.on('close', resolve).on('error', reject)).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  });

  const said = Buffer.concat(chunks).toString().trim();
  if (signal?.aborted) throw new Interrupted();
  if (isLate) throw new ProbeFailure(`it did not answer in ${formatMs(timeoutMs)}`);
  if (status !== 0) throw new ProbeFailure(said.split('\n', 1)[0] || 'it failed without a word');
  return said;
}
