import { read, type Text } from '../problem/modules/calls.ts';
import type { LoadedModules } from '../problem/modules/loaded.ts';
import { type Drawn, type DrawSettings, Draws } from './draws.ts';

export interface Candidate {
  input: string;
  /** Missing unless the reference runs in process. */
  answer?: string;
}

// Several searches may share a worker, so each holds a handle to its own state.
const hunts = new Map<number, Draws>();
const shrinks = new Map<number, Generator<unknown, unknown, boolean>>();
let handles = 0;

/** The parts of a stress test that need the typed input, and so run in the worker thread. */
export const stressCalls = {
  openDraws(modules: LoadedModules, settings: DrawSettings): number {
    hunts.set(++handles, new Draws(modules, settings));
    return handles;
  },

  draw: (_: LoadedModules, handle: number, count: number): Drawn | undefined => hunts.get(handle)?.next(count),

  /** Undefined if the input does not fit the format. */
  openShrink(modules: LoadedModules, input: Text): number | undefined {
    const format = modules.format();
    try {
      shrinks.set(++handles, format.shrink(format.parse(read(input))));
      return handles;
    } catch {
      return undefined;
    }
  },

  /** The next candidate, given whether the last one failed; undefined at the fixed point. */
  shrink(modules: LoadedModules, handle: number, lastFailed: boolean): Candidate | undefined {
    const step = modules.withFormat(() => shrinks.get(handle)?.next(lastFailed));
    if (!step || step.done) return undefined;
    const input = modules.print(step.value);
    return { input, answer: modules.names.reference && modules.solve(input) };
  },

  release(_: LoadedModules, handle: number): void {
    hunts.delete(handle);
    shrinks.delete(handle);
  },
};
