import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesBelow } from '../../base/files.ts';
import { cachedFolder } from '../../cache/folders.ts';
import { keyOf } from '../../cache/hash.ts';
import type { Counter } from '../types.ts';
import { runtimeFile, withLaunch } from './runtime.ts';

const UNVERIFIED = ['-XX:+UnlockDiagnosticVMOptions', '-XX:-BytecodeVerificationRemote'];
/** As many as JudgeSteps has room for. */
const SITES = 1 << 15;

export const jvmCounter: Counter = {
  stepsPerMs: 300_000,
  startupMs: 150,
  byteMs: 1.5e-4,
  async build(source, tools) {
    const [build, jdk] = await Promise.all([tools.build(source), tools.toolOf('java')]);
    if (!build.ok) return undefined;
    const runtime = await tools.prepare('step counter', {
      tools: [jdk],
      files: { 'JudgeSteps.java': runtimeFile('JudgeSteps.java'), 'out/': Buffer.alloc(0) },
      attempts: [
        [jdk.path, '-J-XX:+UseSerialGC', '-J-XX:TieredStopAtLevel=1', '-J-Xmx256m', '-d', 'out', 'JudgeSteps.java'],
      ],
    });
    const classes = await rewriteClasses(build.program.folder);
    return withLaunch(build.program, ({ argv, readable }) => ({
      argv: argv.flatMap((word, index) => {
        if (argv[index - 1] === '-cp') return `${classes}:${runtime}:${word}`;
        return word === '-cp' ? [...UNVERIFIED, word] : word;
      }),
      readable: [...readable, classes, runtime],
    }));
  },
};

/** Returns a folder of classes that stand in for those of `from`. */
async function rewriteClasses(from: string): Promise<string> {
  const { withProbes } = await import('./jvm/rewrite.ts');
  let sites = 0;
  const classes = filesBelow(from)
    .filter((name) => name.endsWith('.class'))
    .sort()
    .flatMap((name) => {
      try {
        return { name, bytes: withProbes(readFileSync(join(from, name)), () => sites++ % SITES) };
      } catch (error) {
        // A class with no room for the probes runs uncounted.
        if (error instanceof RangeError) return [];
        throw error;
      }
    });
  const key = keyOf(classes.map(({ name, bytes }) => [name, bytes.toString('base64')]));
  const { path } = await cachedFolder('builds', key, async (folder) => {
    for (const { name, bytes } of classes) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
    }
  });
  return path;
}
