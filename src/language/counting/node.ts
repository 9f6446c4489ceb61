import type { Counter } from '../types.ts';
import { runtimeFile, withLaunch } from './runtime.ts';

export const nodeCounter: Counter = {
  stepsPerMs: 150_000,
  startupMs: 80,
  byteMs: 1e-4,
  async build(source, tools) {
    const build = await tools.build(source);
    if (!build.ok) return undefined;
    const { path } = runtimeFile('steps.cjs');
    return withLaunch(build.program, ({ argv, readable }) => ({
      argv: argv.toSpliced(1, 0, '--require', path),
      readable: [...readable, path],
    }));
  },
};
