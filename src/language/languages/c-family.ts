import { readFileSync } from 'node:fs';
import { packagePath } from '../../base/installation.ts';
import { temporaryPath } from '../../base/temporary.ts';
import { KIB } from '../../base/units.ts';
import { ask, firstLine, installationOf } from '../tools.ts';
import type { BuildJob, Language, Recipe, ToolSpec } from '../types.ts';

interface Dialect {
  id: string;
  /** As `-x` spells it. */
  kind: 'c' | 'c++';
  main: string;
  /** Contestants write for several standards, and neither is a subset of the other: the first that builds counts. */
  standards: string[];
  flags: string[];
  sourceFiles: RegExp;
}

/** GCC 14 made errors of these, and online judges accept them. */
const OLD_C_HABITS = ['implicit-function-declaration', 'implicit-int', 'int-conversion', 'incompatible-pointer-types'];

const C: Dialect = {
  id: 'c',
  kind: 'c',
  main: 'main.c',
  standards: ['-std=gnu17'],
  flags: OLD_C_HABITS.map((habit) => `-Wno-error=${habit}`),
  sourceFiles: /\.c$/,
};
const CPP: Dialect = {
  id: 'cpp',
  kind: 'c++',
  main: 'main.cpp',
  standards: ['-std=gnu++17', '-std=gnu++2b'],
  flags: [],
  sourceFiles: /\.(cc|cpp|cxx|c\+\+|C)$/,
};

/** A macro or pragma before the include could change what the header means, so nothing but comments may precede it. */
const STARTS_WITH_EVERYTHING = /^(\s|\/\/[^\n\\]*\n|\/\*([^*]|\*(?!\/))*\*\/)*#\s*include\s*<bits\/stdc\+\+\.h>/;

const shared = {
  emptyProgram: '#include <stdio.h>\nint main(void) { return 0; }\n',
  outOfMemory: /std::bad_alloc/,
  exception(stderr) {
    const thrown = /terminate called after throwing an instance of '(.+)'(?:\n\s*what\(\):\s*(.*))?/.exec(stderr);
    if (thrown) return `uncaught ${thrown.slice(1).filter(Boolean).join(': ')}`;
    return /Assertion [`'].*' failed|stack smashing detected/.exec(stderr)?.[0];
  },
  command: ({ folder }) => ({ argv: [`${folder}/main`] }),
  warmCommand: async ({ folder }, { memoryMiB }) => ({
    argv: [`${folder}/main`],
    env: { JUDGE_FORK_SERVER: String(Math.ceil(memoryMiB * KIB)) },
  }),
} satisfies Partial<Language>;

export const c: Language = {
  ...shared,
  id: 'c',
  name: 'C',
  aliases: ['c11', 'c99', 'c17', 'gcc'],
  extensions: ['.c'],
  looksLike: /^(?![\s\S]*(using namespace|std::))[\s\S]*#\s*include\s*<stdio\.h>/,
  tool: compiler('C compiler', ['gcc', 'cc', 'clang'], C),
  recipe: (job) => recipe(job, C),
};

export const cpp: Language = {
  ...shared,
  id: 'cpp',
  name: 'C++',
  aliases: ['c++', 'cc', 'cxx', 'g++', 'cpp14', 'cpp17', 'cpp20', 'cpp23'],
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
  looksLike: /^\s*#\s*include\s*[<"]/m,
  tool: compiler('C++ compiler', ['g++', 'c++', 'clang++'], CPP),
  recipe: (job) => recipe(job, CPP),
};

function compiler(title: string, commands: string[], { kind }: Dialect): ToolSpec {
  return {
    title,
    commands,
    async probe(path) {
      const version = firstLine(await ask(path, ['--version']));
      const linksStatically = await ask(
        path,
        ['-static', '-x', kind, '-', '-lm', '-o', temporaryPath('probe')],
        'int main(){}',
      ).then(
        () => 'yes',
        () => '',
      );
      return { path, version, roots: installationOf(path), facts: { linksStatically } };
    },
  };
}

async function recipe({ source, flags, workshop }: BuildJob, dialect: Dialect): Promise<Recipe> {
  const tool = await workshop.toolOf(dialect.id);
  const standards = flags.some((flag) => flag.startsWith('-std=')) ? dialect.standards.slice(0, 1) : dialect.standards;
  const compile = (standard: string): string[] => [
    tool.path,
    standard,
    '-O2',
    '-pipe',
    '-DONLINE_JUDGE',
    ...dialect.flags,
    ...flags,
  ];
  const others = Object.keys(source.companions).filter(
    (name) => dialect.sourceFiles.test(name) && !source.text.includes(`"${name}"`),
  );
  const linking = tool.facts.linksStatically && !flags.some((flag) => flag.startsWith('-fsanitize')) ? ['-static'] : [];
  const libraries = flags.filter((flag) => flag.startsWith('-l'));
  const link = [
    '-Iout',
    '-x',
    dialect.kind,
    // First, so that its variables do not lie beyond a program's gigabytes of them.
    'fork-server.c',
    ...[dialect.main, ...others].map((name) => `out/${name}`),
    ...linking,
    '-o',
    'out/main',
    ...libraries,
    '-lm',
    '-pthread',
  ];
  const [first = ''] = standards;

  return {
    main: dialect.main,
    tools: [tool],
    files: { 'fork-server.c': readFileSync(packagePath('src/language/hosts/fork-server.c')) },
    attempts: standards.map((standard) => [...compile(standard), ...link]),
    // Linking statically fails for arrays of gigabytes, and for a program that replaces libc's start-up.
    lastResort: {
      after: /ld returned|linker command failed/,
      attempts: standards.map((standard) => [...compile(standard), ...link.filter((word) => word !== '-static')]),
    },
    async shortcut() {
      if (dialect !== CPP || tool.version.includes('clang') || !STARTS_WITH_EVERYTHING.test(source.text))
        return undefined;
      const folder = await workshop.prepareWhenWorthIt('precompiled-header', {
        tools: [tool],
        files: {
          'all.h': Buffer.from('#include <bits/stdc++.h>\n'),
          'out/bits/stdc++.h': Buffer.from('#include_next <bits/stdc++.h>\n'),
        },
        attempts: [[...compile(first), '-pthread', '-x', 'c++-header', 'all.h', '-o', 'out/bits/stdc++.h.gch']],
      });
      return folder ? { attempts: [[...compile(first), `-I${folder}`, ...link]], readable: [folder] } : undefined;
    },
  };
}
