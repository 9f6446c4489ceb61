import { readFileSync } from 'node:fs';
import type { Content } from '../../base/content.ts';
import type { Outcome } from '../../check/outcome.ts';
import type { LoadedModules } from './loaded.ts';

/** Text, or the file that holds it: big texts need not pass through the main thread. */
export type Text = string | { path: string };

let isReferenceWarm = false;
const WARM_UP = { runs: 30, ms: 100, minBytes: 1000 };

/** What the main thread may ask of a reference, a brute force or a checker that is a function. */
export const programCalls = {
  solve(modules: LoadedModules, input: Text, role: 'reference' | 'brute'): { output: string; ms: number } {
    const text = read(input);
    const started = performance.now();
    return { output: modules.solve(text, role), ms: performance.now() - started };
  },

  check: (modules: LoadedModules, input: Text, output: Text, answer: Text): Outcome =>
    modules.check({ input: read(input), output: read(output), answer: read(answer) }),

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

export function asText(content: Content): Text {
  return Buffer.isBuffer(content) ? content.toString() : { path: content.path };
}

export function read(text: Text): string {
  return typeof text === 'string' ? text : readFileSync(text.path, 'utf8');
}
