import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statOf } from '../../base/files.ts';
import { ProbeFailure } from '../probe.ts';
import { COMMENTS_AND_LITERALS, codeOf, filesLike, mainNameOf } from '../source/files.ts';
import type { Ask, Language, Tool } from '../types.ts';
import { COMPILER_JVM, classOfKotlinFile, classToStart, onJvm } from './jvm/shared.ts';

export const kotlin: Language = {
  ...onJvm,
  id: 'kotlin',
  name: 'Kotlin',
  aliases: ['kt'],
  extensions: ['.kt'],
  looksLike: /^fun main\s*\(/m,
  emptyProgram: 'fun main() {}\n',
  tool: { title: 'Kotlin compiler', commands: ['kotlinc'], probe: probeKotlin },
  comments: COMMENTS_AND_LITERALS,
  hasMain: (text) => /\bfun\s+main\s*\(/.test(codeOf(text)),
  async recipe({ source, flags, workshop }) {
    const [compiler, jdk] = await Promise.all([workshop.toolOf('kotlin'), workshop.toolOf('java')]);
    // Lambdas and string concatenation as plain code start faster than those linked at run time.
    const plain = ['-Xlambdas=class', '-Xsam-conversions=class', '-Xstring-concat=inline'];
    const main = mainNameOf(source, 'Main.kt');
    return {
      main,
      tools: [jdk, compiler],
      env: { JAVA_HOME: dirname(dirname(jdk.path)) },
      attempts: [
        [compiler.path, ...COMPILER_JVM, '-nowarn', ...plain, ...flags, '-d', 'out', ...filesLike(main, source)],
      ],
      entry: (folder) => classToStart(folder, source, [classOfKotlinFile(basename(main, '.kt')), 'Main']),
    };
  },
};

/** The command on PATH is often a wrapper; the real one stands beside the standard library. */
async function probeKotlin(found: string, ask: Ask): Promise<Tool> {
  const prefix = dirname(dirname(realpathSync(found)));
  const homes = [
    prefix,
    join(prefix, 'libexec'),
    join(prefix, 'libexec/kotlin'),
    process.env.KOTLIN_HOME ?? prefix,
    '/snap/kotlin/current',
  ];
  const home = homes.find((folder) => statOf(join(folder, 'lib/kotlin-stdlib.jar')));
  if (!home) throw new ProbeFailure('its kotlin-stdlib.jar was not found; set KOTLIN_HOME');
  // Asking starts a JVM, so it is left for an installation that does not say.
  const build = statOf(join(home, 'build.txt'))
    ? readFileSync(join(home, 'build.txt'), 'utf8').trim()
    : (/kotlinc-jvm (\S+)/.exec(await ask(join(home, 'bin/kotlinc'), ['-version']))?.[1] ?? '');
  return {
    path: join(home, 'bin/kotlinc'),
    version: `kotlinc ${build}`.trim(),
    roots: [home],
    facts: { library: join(home, 'lib/kotlin-stdlib.jar') },
  };
}
