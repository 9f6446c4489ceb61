import { join } from 'node:path';
import { MIB } from '../../base/units.ts';
import { rustCounter } from '../counting/native.ts';
import { codeOf, importsFrom, mainNameOf } from '../source/files.ts';
import { firstLine, foldersOfPrefix } from '../tools.ts';
import { firstPlace } from '../traces.ts';
import type { Language } from '../types.ts';

/** The first release that knows the 2024 edition is 1.85. */
const MINOR_WITH_2024 = 85;

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  syntax: async () => (await import('../syntax/rust.ts')).syntax,
  aliases: ['rs', 'rust2021'],
  extensions: ['.rs'],
  looksLike: /^fn main\s*\(/m,
  emptyProgram: 'fn main() {}\n',
  allowance: { memoryExtraMiB: 16 },
  tool: {
    title: 'Rust compiler',
    commands: ['rustc'],
    async probe(found, ask) {
      const root = firstLine(await ask(found, ['--print', 'sysroot']));
      const path = join(root, 'bin/rustc');
      return { path, version: firstLine(await ask(path, ['--version'])), roots: foldersOfPrefix(root), facts: {} };
    },
  },
  outOfMemory: /memory allocation of \d+ bytes failed/,
  exception: (stderr) =>
    /panicked at .*:\n(.*)|panicked at '(.*)'|has (overflowed its stack)/
      .exec(stderr)
      ?.slice(1)
      .find(Boolean)
      ?.replace(/^/, 'panic: '),
  placeOfCrash: (stderr, files) => firstPlace(stderr.slice(Math.max(0, stderr.indexOf('panicked at'))), files),
  hasMain: (text) => /\bfn\s+main\s*\(/.test(codeOf(text)),
  imports: (text, folder) =>
    [...codeOf(text).matchAll(/\bmod\s+(\w+)\s*;/g)].flatMap(([, name]) =>
      importsFrom(folder, [`${name}.rs`, `${name}/mod.rs`]),
    ),
  counter: rustCounter,
  debug: { flags: ['-Cdebug-assertions=on', '-Coverflow-checks=on'], allowance: { timeFactor: 2 } },
  cure(complaint) {
    const crate =
      /(?:unresolved import|can't find crate for|(?:undeclared crate or module|unlinked crate)) `(\w+)/.exec(
        complaint,
      )?.[1];
    return crate && !['std', 'core', 'crate', 'self', 'super'].includes(crate)
      ? `if ${crate} is a crate: a source is built by rustc alone, so build it with cargo and judge the executable`
      : undefined;
  },
  async recipe({ source, flags, defines, workshop }) {
    const [compiler, linker] = await Promise.all([workshop.toolOf('rust'), workshop.toolOf('c')]);
    const has2024 = Number(/ 1\.(\d+)/.exec(compiler.version)?.[1]) >= MINOR_WITH_2024;
    // Neither edition is a subset of the other: the first that builds counts.
    const editions = flags.some((flag) => flag.startsWith('--edition'))
      ? [[]]
      : [['--edition=2021'], ...(has2024 ? [['--edition=2024']] : [])];
    const names = defines.filter((define) => !define.includes('=')).flatMap((name) => [name, name.toLowerCase()]);
    const options = [
      ...[...new Set(names)].flatMap((name) => ['--cfg', name]),
      '-Awarnings',
      `-Clinker=${linker.path}`,
      '-Cstrip=symbols',
    ];
    const main = mainNameOf(source, 'main.rs');
    const files = ['--crate-name=main', `out/${source.entrypoint ?? main}`, '-o', 'out/main'];
    return {
      main,
      tools: [compiler, linker],
      attempts: editions.map((edition) => [compiler.path, '-O', ...edition, ...options, ...flags, ...files]),
    };
  },
  command: ({ folder }, { memoryMiB }) => ({
    argv: [`${folder}/main`],
    env: { RUST_MIN_STACK: String(Math.ceil(memoryMiB) * MIB) },
  }),
};
