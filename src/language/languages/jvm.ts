import { readFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import { basename, dirname, join, posix } from 'node:path';
import { packagePath } from '../../base/installation.ts';
import { MIB } from '../../base/units.ts';
import type { Limits } from '../../run/types.ts';
import { jvmCounter } from '../counting/jvm.ts';
import { codeOf, filesLike, mainNameOf } from '../source/files.ts';
import { firstPlace, framesOf, withFewFrames } from '../traces.ts';
import type { Built, Language, Source, Tool } from '../types.ts';
import { splitDefine } from '../variant.ts';
import { findMainClass } from './jvm/class-file.ts';
import { probeJdk, probeKotlin } from './jvm/probes.ts';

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
  // The root cause comes last, and it may have no frame of the user's.
  placeOfCrash: (stderr, files) =>
    firstPlace(
      stderr
        .split(/^(?=Caused by: |Exception in thread )/m)
        .reverse()
        .map(framesOf)
        .join('\n'),
      files,
    ),
  withoutNoise: withFewFrames,
  startsInClass: true,
  counter: jvmCounter,
  debug: { runFlags: ['-ea'] },
  command: (built, limits) => ({ argv: [...java(built, limits), '-cp', classPath(built, built.folder), built.entry] }),
  async warmCommand(built, limits, workshop) {
    const jdk = await workshop.toolOf('java');
    const host = await workshop.prepare('host for Java', {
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
  syntax: async () => (await import('../syntax/java.ts')).syntax,
  extensions: ['.java'],
  looksLike: /\bstatic\s+(public\s+)?void\s+main\s*\(\s*(final\s+)?String/,
  emptyProgram: 'public class Main { public static void main(String[] args) {} }\n',
  tool: { title: 'Java compiler', commands: ['javac'], probe: probeJdk },
  hasMain: (text) => /\bvoid\s+main\s*\(/.test(codeOf(text)),
  async recipe({ source, flags, workshop }) {
    const jdk = await workshop.toolOf('java');
    const { all, publicOne } = topLevelTypes(source.text);
    const usual = publicOne
      ? posix.join(posix.dirname(source.savedAs ?? ''), `${publicOne}.java`)
      : (source.savedAs ?? 'Main.java');
    // A public class named like an added one is then the compiler's to complain of.
    const main = usual in source.companions ? `submission/${usual}` : usual;
    const files = filesLike(main, source).filter((file) => !file.endsWith('module-info.java'));
    // A folder may hold tests that need a library. Then only what the program refers to is compiled.
    const starts = files.filter((file) => [main, source.entrypoint].includes(file.slice('out/'.length)));
    const reached = ['-sourcepath', sourceRootOf(main, source.text), ...starts];
    return {
      main,
      tools: [jdk],
      attempts: (files.length > starts.length ? [files, reached] : [files]).map((each) => [
        ...javac(jdk),
        ...flags,
        ...each,
      ]),
      entry: (folder) =>
        classToStart(folder, source, [publicOne ?? 'Main', 'Main', basename(source.name, '.java'), ...all]),
    };
  },
  notes({ name }, { entry }) {
    if (entry.includes('.')) return [`${name} has a package line, which judges reject: remove it before you submit`];
    return entry === 'Main'
      ? []
      : [`${name} starts in the class ${entry}, which many judges reject: name it Main before you submit`];
  },
  cure: (complaint) =>
    /error: package ((?!java\.)\w+\.[\w.]+) does not exist/
      .exec(complaint)?.[1]
      ?.replace(/.+/, 'the package $& is not part of the JDK: if it is your own, judge the folder that holds it'),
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
  hasMain: (text) => /\bfun\s+main\s*\(/.test(codeOf(text)),
  async recipe({ source, flags, workshop }) {
    const [compiler, jdk] = await Promise.all([workshop.toolOf('kotlin'), workshop.toolOf('java')]);
    // Lambdas and string concatenation as plain code start faster than those linked at run time.
    const plain = ['-Xlambdas=class', '-Xsam-conversions=class', '-Xstring-concat=inline'];
    const main = mainNameOf(source, 'Main.kt');
    const classOfFile = `${basename(main, '.kt').replace(/^./, (first) => first.toUpperCase())}Kt`;
    return {
      main,
      tools: [jdk, compiler],
      env: { JAVA_HOME: dirname(dirname(jdk.path)) },
      attempts: [
        [compiler.path, ...COMPILER_JVM, '-nowarn', ...plain, ...flags, '-d', 'out', ...filesLike(main, source)],
      ],
      entry: (folder) => classToStart(folder, source, [classOfFile, 'Main']),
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

/** An entry point that is named must be there. One that is a file stands for the classes named after it. */
function classToStart(folder: string, { entrypoint }: Source, preferred: string[]): string | undefined {
  if (entrypoint === undefined) return findMainClass(folder, preferred);
  const stem = /([^/]+)\.(java|kt)$/.exec(entrypoint)?.[1];
  if (stem) return findMainClass(folder, [stem, `${stem.replace(/^./, (first) => first.toUpperCase())}Kt`, 'Main']);
  const found = findMainClass(folder, [entrypoint]);
  return `.${found}`.endsWith(`.${entrypoint}`) ? found : undefined;
}

/** The folder in which the file's package starts. */
function sourceRootOf(main: string, text: string): string {
  const folder = posix.join('out', posix.dirname(main));
  const path = /^\s*package\s+([^\s;]+)/m.exec(codeOf(text))?.[1]?.replaceAll('.', '/');
  return path && folder.endsWith(`/${path}`) ? folder.slice(0, -path.length - 1) : folder;
}

/**
 * The heap is the memory limit less the JVM's own needs, so garbage is collected before it can be MLE.
 * The young generation is small so that one array may take most of the heap.
 */
function java({ tools, defines }: Built, { memoryMiB }: Limits): string[] {
  const heapMiB = Math.floor(Math.max(8, memoryMiB / 2, memoryMiB - 48 - memoryMiB / 32));
  const youngMiB = Math.max(2, Math.min(64, Math.floor(heapMiB / 10)));
  // A JVM does not start if it is to take at once more than the machine has.
  const affordableMiB = Math.floor(totalmem() / MIB / 4);
  const stackMiB = Math.ceil(Math.min(memoryMiB, 1024, affordableMiB));
  const sizes = [`-Xms${Math.min(heapMiB, affordableMiB)}m`, `-Xmx${heapMiB}m`, `-Xmn${youngMiB}m`, `-Xss${stackMiB}m`];
  const defined = defines.map((define) => splitDefine(define).join('='));
  const properties = ['file.encoding=UTF-8', 'stdout.encoding=UTF-8', 'java.io.tmpdir=.', ...defined].map(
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
  for (const [token, name] of codeOf(text).matchAll(DECLARATION_OR_BRACE)) {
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
