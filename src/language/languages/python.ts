import { packagePath } from '../../base/installation.ts';
import { ask, foldersOfPrefix, installationOf, ProbeFailure } from '../tools.ts';
import type { Built, Language, Tool } from '../types.ts';

const DESCRIBE_SELF =
  'import sys; print("judge", sys.executable, sys.prefix, sys.base_prefix, " ".join(sys.version.split()), sep="\\t")';

/** Reports a syntax error as the interpreter would, without the frames of this check. */
const CHECK_SYNTAX = `
import sys
try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except (SyntaxError, ValueError) as error:
    import traceback; sys.exit(''.join(traceback.format_exception_only(type(error), error)))`;

/** The source is UTF-8 by now, whatever it declares. */
const ENCODING_DECLARATION = /^((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+/;

export const python: Language = {
  ...dialect('python', 'Python', ['python3', 'python'], () => ({})),
  aliases: ['py', 'python3', 'cpython'],
  extensions: ['.py', '.py3'],
  shebang: /^python3?$/,
  looksLike: /^(import \w+(, *\w+)*\s*$|from [\w.]+ import |def \w+\(.*:)|\binput\(\)|^\s*print\(.*\)$/m,
  allowance: { timeFactor: 3, timeExtraMs: 2000, memoryFactor: 2, memoryExtraMiB: 32 },
};

export const pypy: Language = {
  // PyPy sizes its nursery from the processor's cache, which on a server is more than some memory limits.
  ...dialect('pypy', 'PyPy', ['pypy3', 'pypy'], (memoryMiB) => ({
    PYPY_GC_NURSERY: '4MB',
    PYPY_GC_MAX_DELTA: `${Math.ceil(memoryMiB / 8)}MB`,
  })),
  aliases: ['pypy3'],
  extensions: ['.pypy'],
  shebang: /^pypy3?$/,
  allowance: { timeFactor: 3, timeExtraMs: 2000, memoryFactor: 2, memoryExtraMiB: 128 },
};

function dialect(
  id: string,
  name: string,
  commands: string[],
  envFor: (memoryMiB: number) => Record<string, string>,
): Omit<Language, 'extensions'> {
  const interpreter = ({ tools, flags }: Built): string[] => [tools[0]?.path ?? '', '-B', '-X', 'utf8', ...flags];
  return {
    id,
    name,
    emptyProgram: 'pass\n',
    tool: { title: `${name} interpreter`, commands, probe },
    outOfMemory: /^[\w.]*MemoryError\b/m,
    exception: (stderr) =>
      /^Traceback \(most.*\n(?:[ \t].*\n|\n)*(.*)/m.exec(
        stderr.slice(Math.max(0, stderr.lastIndexOf('Traceback (most'))),
      )?.[1],
    async recipe({ source, workshop }) {
      const tool = await workshop.toolOf(id);
      return {
        main: 'main.py',
        text: source.text.replace(ENCODING_DECLARATION, '$1utf-8'),
        tools: [tool],
        attempts: [[tool.path, '-I', '-B', '-c', CHECK_SYNTAX, 'out/main.py']],
      };
    },
    command: (built, { memoryMiB }) => ({
      argv: [...interpreter(built), `${built.folder}/main.py`],
      env: envFor(memoryMiB),
    }),
    async warmCommand(built, { memoryMiB }) {
      const host = packagePath('src/language/hosts/host.py');
      return {
        argv: [...interpreter(built), host, `${built.folder}/main.py`, String(memoryMiB)],
        env: envFor(memoryMiB),
        readable: [host],
      };
    },
  };
}

async function probe(found: string): Promise<Tool> {
  const answer = /^judge\t(.*)/m.exec(await ask(found, ['-I', '-c', DESCRIBE_SELF]))?.[1] ?? '';
  const [path, prefix = '', basePrefix = '', version = ''] = answer.split('\t');
  if (!path) throw new ProbeFailure('it does not say where it is installed');
  const short = /PyPy [\d.]+/.exec(version)?.[0] ?? `Python ${version.split(' ')[0]}`;
  return {
    path,
    version: short,
    roots: [...installationOf(path), ...foldersOfPrefix(prefix), ...foldersOfPrefix(basePrefix)],
    facts: {},
  };
}
