import { homedir } from 'node:os';
import { join, posix } from 'node:path';
import { importsFrom, mainNameOf } from '../source/files.ts';
import { firstLine, installationOf } from '../tools.ts';
import type { Language } from '../types.ts';
import { splitDefine } from '../variant.ts';

const COMMENTS = /\{[^}]*\}|\(\*[\s\S]*?\*\)|\/\/.*/g;
const RUNTIME_ERRORS: Record<string, string> = {
  106: 'the input is not a number',
  200: 'division by zero',
  201: 'an index or a value is out of range',
  202: 'the stack overflowed',
  207: 'an invalid floating-point operation',
  215: 'arithmetic overflow',
  216: 'a bad memory access: an index out of bounds, a bad pointer or endless recursion',
};

export const pascal: Language = {
  id: 'pascal',
  name: 'Pascal',
  aliases: ['pas', 'fpc', 'delphi'],
  extensions: ['.pas', '.pp', '.dpr', '.lpr'],
  looksLike: /^begin\b[\s\S]*\bend\.\s*$/im,
  emptyProgram: 'begin end.\n',
  tool: {
    title: 'Pascal compiler',
    commands: ['fpc'],
    async probe(path, ask) {
      const settings = ['/etc/fpc.cfg', join(homedir(), '.fpc.cfg')];
      return {
        path,
        version: `Free Pascal ${firstLine(await ask(path, ['-iV']))}`,
        roots: [...installationOf(path), ...settings],
        facts: {},
      };
    },
  },
  // `{$...}` is a directive.
  comments: /'[^'\n]*'|(?<comment>\{(?!\$)[^}]*\}|\(\*(?!\$)[\s\S]*?\*\)|\/\/.*)/g,
  hasMain: (text) => !/^\s*unit\b/i.test(text.replace(COMMENTS, ' ')),
  imports: (text, folder) =>
    [...text.replace(COMMENTS, ' ').matchAll(/\buses\s([^;]+);/gi)]
      .flatMap(([, list = '']) => list.match(/\w+/g) ?? [])
      .flatMap((unit) => [...new Set([unit, unit.toLowerCase()])])
      .flatMap((unit) => importsFrom(folder, [`${unit}.pas`, `${unit}.pp`])),
  async recipe({ source, flags, defines, workshop }) {
    const tool = await workshop.toolOf('pascal');
    const main = mainNameOf(source, 'main.pas');
    const symbols = defines.map((define) => `-d${define.includes('=') ? splitDefine(define).join(':=') : define}`);
    const options = [
      '-O2',
      '-Sgicm',
      '-gl',
      '-l-',
      '-v0e',
      '-FU.',
      '-Fuout',
      `-Fuout/${posix.dirname(main)}`,
      ...symbols,
    ];
    return {
      main,
      tools: [tool],
      // Judges differ in their dialect: the first that builds counts.
      attempts: [[], ['-Mdelphi']].map((mode) => [
        tool.path,
        ...mode,
        ...options,
        ...flags,
        '-oout/main',
        `out/${source.entrypoint ?? main}`,
      ]),
    };
  },
  command: ({ folder }) => ({ argv: [`${folder}/main`] }),
  debug: { flags: ['-O-', '-Cro', '-Sa'], allowance: { timeFactor: 3 } },
  outOfMemory: /^Runtime error 203|^EOutOfMemory/m,
  exception(stderr) {
    const code = /^Runtime error (\d+)/m.exec(stderr)?.[1];
    if (code) return [`runtime error ${code}`, RUNTIME_ERRORS[code]].filter(Boolean).join(': ');
    return /^An unhandled exception.*\n(.*)/m.exec(stderr)?.[1];
  },
  placeOfCrash: (stderr, files) =>
    [...stderr.matchAll(/line (\d+) of (.+)/g)].flatMap(([, line, file = '']) =>
      files.includes(file) ? [{ file, line: Number(line) }] : [],
    )[0],
};
