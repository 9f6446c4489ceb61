import { readFileSync } from 'node:fs';
import type { LoadedModules } from '../problem/modules/loaded.ts';
import { specimenCalls } from './slowest/specimens.ts';

let isReferenceWarm = false;
const WARM_UP = { runs: 30, ms: 100, minBytes: 1000 };

/** What the analyses ask of a problem's modules, inside the worker thread. */
export const analyzeCalls = {
  ...specimenCalls,

  timeReference(modules: LoadedModules, path: string): number {
    const input = readFileSync(path, 'utf8');
    const time = (): number => {
      const [started, usage] = [performance.now(), process.cpuUsage()];
      modules.solve(input);
      const { user, system } = process.cpuUsage(usage);
      // Each is too high at times: the wall time on a busy machine, and the CPU time when other threads work.
      return Math.min(performance.now() - started, (user + system) / 1000 || Number.POSITIVE_INFINITY);
    };
    // The first runs would pay for the JIT compiler, and so make small inputs look dear.
    if (!isReferenceWarm && input.length > WARM_UP.minBytes) {
      for (let [runs, ms] = [0, 0]; runs < WARM_UP.runs && ms < WARM_UP.ms; runs++) ms += time();
      isReferenceWarm = true;
    }
    return time();
  },
};
