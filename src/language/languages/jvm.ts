import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { statOf } from '../../base/files.ts';
import { packagePath } from '../../base/installation.ts';
import type { Limits } from '../../run/types.ts';
import { ask, installationOf, ProbeFailure } from '../tools.ts';
import type { Built, Language, Source, Tool } from '../types.ts';
import { findMainClass } from './class-file.ts';

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const DECLARATION_OR_BRACE =
  /[{}]|(?<![\p{L}\p{N}_$.])(?:public\b|(?:class|interface|enum|record)\s+([\p{L}\p{M}\p{N}_$]+))/gu;
const QUIET_JVM = ['-XX:+UseSerialGC', '-XX:-UsePerfData'];
const COMPILER_JVM = [...QUIET_JVM, '-XX:TieredStopAtLevel=1', '-Xss64m', '-Xmx1500m', '-Djava.io.tmpdir=.'].map(
  (flag) => `-J${flag}`,
);

const shared = {
  allowance: { timeFactor: 2, timeExtraMs: 1000, memoryFactor: 2, memoryExtraMiB: 16 },
  outOfMemory: /java\.lang\.OutOfMemoryError|Too small maximum heap/,
  exception(stderr) {
    const thrown = stderr.match(/(?<=^Exception in thread ".*" |^Caused by: ).*/gm)?.at(-1);
    return (thrown ?? /^Error: .*/m.exec(stderr)?.[0])?.replace(/^java\.(lang|util|io)\./, '');
  },
  command: (built, limits) => ({ argv: [...java(built, limits), '-cp', classPath(built, built.folder), built.entry] }),
  async warmCommand(built, limits, workshop) {
    const jdk = await workshop.toolOf('java');
    const host = await workshop.prepare('jvm-host', {
      tools: [jdk],
      files: {
        'JudgeHost.java': readFileSync(packagePath('src/language/hosts/JudgeHost.java')),
        'out/': Buffer.alloc(0),
      },
      attempts: [[...javac(jdk), 'JudgeHost.java']],
    });
    // The classes were verified by the cold runs, and live too briefly for the optimising compiler.
    const quick = ['-XX:TieredStopAtLevel=1', '-XX:+UnlockDiagnosticVMOptions', '-XX:-BytecodeVerificationRemote'];
    const argv = [
      ...java(built, limits),
      ...quick,
      '-cp',
      classPath(built, host),
      'JudgeHost',
      built.folder,
      built.entry,
    ];
    return { argv, readable: [host] };
  },
} satisfies Partial<Language>;

export const javaLanguage: Language = {
  ...shared,
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  looksLike: /\bstatic\s+(public\s+)?void\s+main\s*\(\s*(final\s+)?String/,
  emptyProgram: 'public class Main { public static void main(String[] args) {} }\n',
  tool: { title: 'Java compiler', commands: ['javac'], probe: probeJdk },
  async recipe({ source, flags, workshop }) {
    const jdk = await workshop.toolOf('java');
    const { all, publicOne } = topLevelTypes(source.text);
    const main = `${publicOne ?? 'Main'}.java`;
    return {
      main,
      tools: [jdk],
      attempts: [[...javac(jdk), ...flags, ...sourceFiles(source, main)]],
      entry: (folder) => findMainClass(folder, [publicOne ?? 'Main', 'Main', basename(source.name, '.java'), ...all]),
    };
  },
};

export const kotlin: Language = {
  ...shared,
  id: 'kotlin',
  name: 'Kotlin',
  aliases: ['kt'],
  extensions: ['.kt'],
  looksLike: /^fun main\s*\(/m,
  emptyProgram: 'fun main() {}\n',
  tool: { title: 'Kotlin compiler', commands: ['kotlinc'], probe: probeKotlin },
  async recipe({ source, flags, workshop }) {
    const [compiler, jdk] = await Promise.all([workshop.toolOf('kotlin'), workshop.toolOf('java')]);
    // Lambdas and string concatenation as plain code start faster than those linked at run time.
    const plain = ['-Xlambdas=class', '-Xsam-conversions=class', '-Xstring-concat=inline'];
    return {
      main: 'Main.kt',
      tools: [jdk, compiler],
      env: { JAVA_HOME: dirname(dirname(jdk.path)) },
      attempts: [
        [compiler.path, ...COMPILER_JVM, '-nowarn', ...plain, ...flags, '-d', 'out', ...sourceFiles(source, 'Main.kt')],
      ],
      entry: (folder) => findMainClass(folder, ['MainKt', 'Main']),
    };
  },
};

function javac(jdk: Tool): string[] {
  return [
    jdk.path,
    ...COMPILER_JVM,
    '-encoding',
    'UTF-8',
    '-proc:none',
    '-nowarn',
    '-XDstringConcat=inline',
    '-d',
    'out',
  ];
}

function sourceFiles({ companions }: Source, main: string): string[] {
  return [main, ...Object.keys(companions).filter((name) => extname(name) === extname(main))].map(
    (name) => `out/${name}`,
  );
}

/**
 * The heap is the memory limit less the JVM's own needs, so garbage is collected before it can be MLE.
 * The young generation is small so that one array may take most of the heap.
 */
function java({ tools }: Built, { memoryMiB }: Limits): string[] {
  const heapMiB = Math.floor(Math.max(8, memoryMiB / 2, memoryMiB - 48 - memoryMiB / 32));
  const youngMiB = Math.max(2, Math.min(64, Math.floor(heapMiB / 10)));
  const stackMiB = Math.ceil(Math.min(memoryMiB, 1024));
  const sizes = [`-Xms${heapMiB}m`, `-Xmx${heapMiB}m`, `-Xmn${youngMiB}m`, `-Xss${stackMiB}m`];
  const properties = ['file.encoding=UTF-8', 'stdout.encoding=UTF-8', 'java.io.tmpdir=.', 'ONLINE_JUDGE=1'].map(
    (pair) => `-D${pair}`,
  );
  // The JVM's own warnings go to stdout unless told otherwise.
  return [
    join(dirname(tools[0]?.path ?? ''), 'java'),
    ...QUIET_JVM,
    '-XX:+DisplayVMOutputToStderr',
    ...sizes,
    ...properties,
  ];
}

function classPath({ tools }: Built, first: string): string {
  return [first, ...tools.flatMap(({ facts }) => facts.library ?? [])].join(':');
}

/** javac insists that the file is named for its public class. */
function topLevelTypes(text: string): { all: string[]; publicOne?: string } {
  const types: { all: string[]; publicOne?: string } = { all: [] };
  let depth = 0;
  let isPublic = false;
  for (const [token, name] of text.replace(COMMENTS_AND_LITERALS, ' ').matchAll(DECLARATION_OR_BRACE)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (depth === 0 && name === undefined) isPublic = true;
    else if (depth === 0 && name !== undefined) {
      types.all.push(name);
      if (isPublic) types.publicOne ??= name;
      isPublic = false;
    }
  }
  return types;
}

async function probeJdk(found: string): Promise<Tool> {
  const settings = await ask(found, ['-J-XshowSettings:properties', '-version']);
  // Up to Java 8, java.home is the runtime inside the JDK.
  const home = /java\.home = (.*)/.exec(settings)?.[1]?.replace(/\/jre$/, '');
  if (!home) throw new ProbeFailure('it does not say where it is installed');
  const version = /^javac .*/m.exec(settings)?.[0] ?? '';
  return { path: join(home, 'bin/javac'), version, roots: [home, ...installationOf(found)], facts: {} };
}

/** The command on PATH is often a wrapper; the real one stands beside the standard library. */
async function probeKotlin(found: string): Promise<Tool> {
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
