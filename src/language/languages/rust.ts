import { join } from 'node:path';
import { MIB } from '../../base/units.ts';
import { ask, firstLine, foldersOfPrefix } from '../tools.ts';
import type { Language } from '../types.ts';

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  aliases: ['rs', 'rust2021'],
  extensions: ['.rs'],
  looksLike: /^fn main\s*\(/m,
  emptyProgram: 'fn main() {}\n',
  allowance: { memoryExtraMiB: 16 },
  tool: {
    title: 'Rust compiler',
    commands: ['rustc'],
    async probe(found) {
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
  async recipe({ flags, workshop }) {
    const [compiler, linker] = await Promise.all([workshop.toolOf('rust'), workshop.toolOf('c')]);
    const edition = flags.some((flag) => flag.startsWith('--edition')) ? [] : ['--edition=2021'];
    const options = [
      '-O',
      ...edition,
      '--cfg',
      'online_judge',
      '-Awarnings',
      `-Clinker=${linker.path}`,
      '-Cstrip=symbols',
    ];
    return {
      main: 'main.rs',
      tools: [compiler, linker],
      attempts: [[compiler.path, ...options, ...flags, 'out/main.rs', '-o', 'out/main']],
    };
  },
  command: ({ folder }, { memoryMiB }) => ({
    argv: [`${folder}/main`],
    env: { RUST_MIN_STACK: String(Math.ceil(memoryMiB) * MIB) },
  }),
};
