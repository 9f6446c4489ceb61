import { basename, delimiter, dirname } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { which } from '../../run/which.ts';
import { anyTool } from '../tools.ts';
import type { Language, Tool, Workshop } from '../types.ts';
import { cpp } from './c-family.ts';

/** A wrapper script gets the toolchains that it names, wherever they are installed. */
const MENTIONS: Record<string, RegExp> = {
  python: /\bpython3?\b/,
  pypy: /\bpypy3?\b/,
  javascript: /\bnode\b/,
  java: /\bjavac?\b/,
  cpp: /\b(g\+\+|c\+\+|gcc|cc)(\s|$)/m,
};

export const executable: Language = {
  id: 'executable',
  name: 'executable',
  aliases: ['binary'],
  extensions: [],
  outOfMemory: /std::bad_alloc|memory allocation of \d+ bytes failed|runtime: out of memory/,
  exception: (stderr) => cpp.exception?.(stderr) ?? /error while loading shared libraries.*/.exec(stderr)?.[0],
  recipe: async () => ({ main: 'main', tools: [], attempts: [] }),
  command: ({ folder }) => ({ argv: [`${folder}/main`] }),
};

export const script: Language = {
  id: 'script',
  comments: /\\.|"(?:\\.|[^"\\])*"|'[^']*'|(?<comment>(?<!\S)#(?!!).*)/g,
  name: 'script',
  aliases: ['sh', 'bash', 'shell'],
  extensions: ['.sh', '.bash'],
  outOfMemory:
    /std::bad_alloc|^MemoryError|OutOfMemoryError|heap out of memory|^Out of memory|NoMemoryError|cannot allocate/m,
  async recipe({ source, workshop }) {
    const { command, args } = shebangOf(source.text) ?? { command: 'bash', args: [] };
    // An interpreter's installation is probed and opened to the sandbox, so a script may pick only among those on PATH.
    const located = (isOnPath(command) && which(command)) || which(basename(command));
    if (!located)
      throw new UsageError(
        'missing-toolchain',
        `${source.name} needs ${command}, which is not on PATH: install it, or pass --lang`,
      );
    const { build } = source.companions;
    const interpreter = await workshop.find(anyTool(located), 'script');
    return {
      main: source.savedAs ?? 'main',
      tools: [
        { ...interpreter, facts: { ...interpreter.facts, args: JSON.stringify(args) } },
        ...(await toolsNamedIn(`${source.text}${build ?? ''}`, workshop)),
      ],
      // A package's program may bring a `build` script, which makes its `run`.
      attempts: build ? [['/bin/sh', '-c', 'cd out && ./build']] : [],
    };
  },
  command: ({ folder, entry, tools: [interpreter] }) => ({
    argv: [interpreter?.path ?? '', ...(JSON.parse(interpreter?.facts.args ?? '[]') as string[]), `${folder}/${entry}`],
  }),
};

export function shebangOf(text: string): { command: string; args: string[] } | undefined {
  const words = /^#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  const [command, ...args] = basename(words[0] ?? '') === 'env' ? words.slice(words[1] === '-S' ? 2 : 1) : words;
  return command ? { command, args } : undefined;
}

function isOnPath(command: string): boolean {
  return (
    command.startsWith('/') &&
    ['/bin', '/usr/bin', ...(process.env.PATH ?? '').split(delimiter)].includes(dirname(command))
  );
}

async function toolsNamedIn(text: string, workshop: Workshop): Promise<Tool[]> {
  const named = Object.keys(MENTIONS).filter((id) => MENTIONS[id]?.test(text));
  const found = await Promise.allSettled(named.map((id) => workshop.toolOf(id)));
  return found.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}
