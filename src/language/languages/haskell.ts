import { posix } from 'node:path';
import { importsFrom, mainNameOf } from '../source/files.ts';
import { installationOf } from '../tools.ts';
import { firstPlace } from '../traces.ts';
import type { Language } from '../types.ts';

export const haskell: Language = {
  id: 'haskell',
  name: 'Haskell',
  aliases: ['hs', 'ghc'],
  extensions: ['.hs'],
  looksLike: /^main\s*::\s*IO\b/m,
  emptyProgram: 'main = return ()\n',
  tool: {
    title: 'Haskell compiler',
    commands: ['ghc'],
    async probe(path, ask) {
      const info = await ask(path, ['--info']);
      const field = (name: string): string => new RegExp(`\\("${name}","(.*)"\\)`).exec(info)?.[1] ?? '';
      const library = field('LibDir');
      // A bindist keeps its programs beside the library, in a folder named for the compiler.
      const home = posix.basename(library) === 'lib' ? posix.dirname(library) : library;
      const roots = [...installationOf(path), home, field('Global Package DB')];
      return { path, version: `GHC ${field('Project version')}`, roots, facts: {} };
    },
  },
  // `{-# ... #-}` is a pragma, and `-->` an operator.
  comments:
    /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?<comment>\{-(?!#)[\s\S]*?-\}|(?<![!-&*+\-./:<-@\\^|~])--+(?![!#-&*+\-./:<-@\\^|~]).*)/g,
  hasMain: (text) => /^main\b/m.test(text),
  imports: (text, folder) =>
    [...text.matchAll(/^import\s+(?:qualified\s+)?([\w.]+)/gm)].flatMap(([, name = '']) =>
      [...new Set([folder, '.'])].flatMap((start) => importsFrom(start, [`${name.replaceAll('.', '/')}.hs`])),
    ),
  async recipe({ source, flags, defines, workshop }) {
    const [compiler, linker] = await Promise.all([workshop.toolOf('haskell'), workshop.toolOf('c')]);
    const main = mainNameOf(source, 'main.hs');
    const start = `out/${source.entrypoint ?? main}`;
    const options = ['-O2', '-v0', '-w', '-rtsopts', '-outputdir', 'objects', '-iout', `-i${posix.dirname(start)}`];
    return {
      main,
      tools: [compiler, linker],
      attempts: [
        [compiler.path, ...options, ...defines.map((define) => `-D${define}`), ...flags, start, '-o', 'out/main'],
      ],
    };
  },
  // Near this size the collector compacts in place of copying, so that garbage is not MLE.
  command: ({ folder }, { memoryMiB }) => ({
    argv: [`${folder}/main`],
    env: { GHCRTS: `-M${Math.max(8, Math.floor(memoryMiB * 0.95))}m` },
  }),
  debug: { flags: ['-fno-ignore-asserts'] },
  cure(complaint) {
    const missing = /Could not (?:find|load) module [‘`]([\w.]+)/.exec(complaint)?.[1];
    return (
      missing &&
      `the module ${missing} is not installed: install its package for all users, such as libghc-vector-dev on Debian`
    );
  },
  outOfMemory: /^main: (Heap exhausted|heap overflow|[Oo]ut of memory)/m,
  exception: (stderr) => /^main: (?:Uncaught exception .*\s+)?(?:.+\.hs:\S+ )?(.+)/m.exec(stderr)?.[1],
  placeOfCrash: firstPlace,
};
