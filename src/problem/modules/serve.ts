import fs from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { asJudgeError, JudgeFault, UsageError } from '../../base/errors.ts';
import { once, remember } from '../../base/memo.ts';
import type { ModulePaths } from '../types.ts';
import { LoadedModules, ModuleFault } from './loaded.ts';

/** A call by name. `description` is the input's, in one line, where that stands in for a format.ts; `limits` narrow it. */
export type Call = [name: string, args: unknown[], description?: string, limits?: string];

export interface ThreadSetup {
  bundlePath?: string;
  names: ModulePaths;
  /** Shared with the main thread, which can then tell a hang from long work: [activity number, beats]. */
  pulse: Int32Array;
}

export type ThreadMessage =
  { activity: string } | { result: unknown } | { error: { code: string; message: string; isUsage: boolean } };

/** The thread's side: answers each call in order. */
export function serve(answer: (modules: LoadedModules, call: Call) => unknown): void {
  const { bundlePath, names, pulse } = workerData as ThreadSetup;
  const send = (message: ThreadMessage): void => parentPort?.postMessage(message);
  const activities = new Map<string, number>();
  const announce = (activity: string): void => {
    pulse[0] = remember(activities, activity, () => {
      send({ activity });
      return activities.size;
    });
    Atomics.add(pulse, 1, 1);
  };
  const modules = once(() => new LoadedModules(bundlePath, names, announce));
  refuseStdin();

  parentPort?.on('message', (call: Call) => {
    try {
      send({ result: answer(modules(), call) });
    } catch (error) {
      const known = error instanceof ModuleFault ? new JudgeFault('problem-code', error.message) : asJudgeError(error);
      send({ error: { code: known.code, message: known.message, isUsage: known instanceof UsageError } });
    }
  });
}

/** Descriptor 0 is the judge's own terminal here, and a read from it could not be interrupted. */
function refuseStdin(): void {
  const { readFileSync } = fs;
  fs.readFileSync = ((path: string | number, options: never) => {
    if (path !== 0 && path !== '/dev/stdin') return readFileSync(path, options);
    throw new Error('it reads stdin when imported; put that under `if (process.argv[1] === import.meta.filename)`');
  }) as typeof readFileSync;
}
