import { realpathSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { COMMENTS_AND_LITERALS, codeOf, filesLike } from '../source/files.ts';
import { foldersOfPrefix, installationOf } from '../tools.ts';
import { firstPlace } from '../traces.ts';
import type { Language } from '../types.ts';

/** At the top level, a statement and not only declarations. */
const STARTS = /^(@main\b|(for|while|if|guard|repeat|switch)\b|[\w.]+\(|(let|var)\b.*\breadLine\()/m;
/** An optimised build stops without a word. */
const FAILED_CHECK = 'a check failed: nil was unwrapped, an index is out of range, or a number overflowed';

export const swift: Language = {
  id: 'swift',
  name: 'Swift',
  extensions: ['.swift'],
  looksLike: /^import Foundation$/m,
  emptyProgram: '_ = 0\n',
  allowance: { memoryExtraMiB: 512 },
  tool: {
    title: 'Swift compiler',
    commands: ['swiftc'],
    async probe(path, ask) {
      const [version = ''] = /Swift version \S+/.exec(await ask(path, ['--version'])) ?? [];
      const library = /"runtimeResourcePath": "(.*)\/lib\/swift"/.exec(await ask(path, ['-print-target-info']))?.[1];
      const home = library ?? dirname(dirname(realpathSync(path)));
      return { path, version, roots: [...installationOf(path), ...foldersOfPrefix(home)], facts: {} };
    },
  },
  comments: COMMENTS_AND_LITERALS,
  hasMain: (text) => STARTS.test(codeOf(text)),
  async recipe({ source, flags, defines, workshop }) {
    const [compiler, linker] = await Promise.all([workshop.toolOf('swift'), workshop.toolOf('c')]);
    // Only a file of this name may hold statements at its top level, and only one of another name may say `@main`.
    const isLibrary = source.entrypoint !== undefined || /^@main\b/m.test(source.text);
    const main = posix.join(posix.dirname(source.savedAs ?? ''), isLibrary ? 'submission.swift' : 'main.swift');
    const mode = isLibrary && source.entrypoint === undefined ? ['-parse-as-library'] : [];
    const symbols = defines.filter((define) => !define.includes('=')).map((define) => `-D${define}`);
    // Messages name a file after its module, which then reads like the build's folder.
    const options = [
      '-O',
      '-suppress-warnings',
      '-module-name',
      'out',
      '-module-cache-path',
      'modules',
      ...mode,
      ...symbols,
    ];
    const files = filesLike(main, source).filter((file) => !file.endsWith('/Package.swift'));
    return {
      main,
      tools: [compiler, linker],
      attempts: [[compiler.path, ...options, ...flags, ...files, '-o', 'out/main']],
    };
  },
  command: ({ folder }) => ({ argv: [`${folder}/main`], env: { SWIFT_BACKTRACE: 'enable=no' } }),
  debug: { flags: ['-Onone'], allowance: { timeFactor: 10 } },
  outOfMemory: /Could not allocate memory|failed to allocate \d+ bytes/,
  exception: (stderr) => /(Fatal error|Precondition failed|Assertion failed).*/.exec(stderr)?.[0],
  signalMeanings: { SIGILL: FAILED_CHECK, SIGTRAP: FAILED_CHECK },
  placeOfCrash: firstPlace,
};
