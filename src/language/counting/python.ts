import { join } from 'node:path';
import { filesBelow } from '../../base/files.ts';
import type { Counter } from '../types.ts';
import { runtimeFile, withLaunch } from './runtime.ts';

const RUNTIME = ['steps.py', 'costs.py', 'rewrite.py'];

export const pythonCounter: Counter = {
  stepsPerMs: 70_000,
  startupMs: 50,
  byteMs: 5e-5,
  async build(source, tools) {
    const [build, python] = await Promise.all([tools.build(source), tools.toolOf(source.language.id)]);
    if (!build.ok) return undefined;
    const { program } = build;
    const modules = filesBelow(program.folder).filter((name) => name.endsWith('.py'));
    const folder = await tools.prepare('counted program', {
      tools: [python],
      readable: [program.folder],
      files: Object.fromEntries(RUNTIME.map((name) => [`out/${name}`, runtimeFile(name)])),
      attempts: [[python.path, 'out/rewrite.py', 'out/compiled', ...modules.map((name) => join(program.folder, name))]],
    });
    return withLaunch(program, ({ argv, env, readable }) => ({
      // Otherwise a set of strings is in another order each time.
      env: { ...env, PYTHONHASHSEED: '0' },
      argv: argv.toSpliced(-1, 0, `${folder}/steps.py`, `${folder}/compiled`),
      readable: [...readable, folder],
    }));
  },
};
