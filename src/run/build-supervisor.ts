import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JudgeFault } from '../base/errors.ts';
import { packagePath } from '../base/installation.ts';
import { cachedFolder } from '../cache/folders.ts';
import { keyOf } from '../cache/hash.ts';
import { which } from './which.ts';

export type SupervisorBuild = { binary: string } | { unavailable: string };

const NO_COMPILER = 'no C compiler on PATH';

/** Compiles the supervisor on first use. */
export async function buildSupervisor(): Promise<SupervisorBuild> {
  const folder = packagePath('src/run/native');
  const names = readdirSync(folder).sort();
  const key = keyOf(
    process.platform,
    process.arch,
    names.map((name) => readFileSync(join(folder, name), 'latin1')),
  );
  try {
    const { path } = await cachedFolder('supervisor', key, (output) =>
      compile(folder, names, join(output, 'judge-supervisor')),
    );
    return { binary: join(path, 'judge-supervisor') };
  } catch (error) {
    if (error instanceof JudgeFault && error.code === 'no-supervisor') return { unavailable: error.message };
    throw error;
  }
}

async function compile(folder: string, names: string[], binary: string): Promise<void> {
  const compiler = ['cc', 'gcc', 'clang'].map(which).find(Boolean);
  if (!compiler) throw new JudgeFault('no-supervisor', NO_COMPILER);
  // As one translation unit it builds in half the time. Static, it is smaller, and so is every measured peak.
  const input = names
    .filter((name) => name.endsWith('.c'))
    .map((name) => `#include "${name}"\n`)
    .join('');
  const { execa } = await import('execa');
  let complaint = '';
  for (const linking of [['-static'], []]) {
    const args = ['-O1', '-std=gnu11', '-pipe', ...linking, '-I', folder, '-o', binary, '-x', 'c', '-'];
    const { failed, stderr } = await execa(compiler, args, { input, reject: false, env: { LC_ALL: 'C' } });
    if (!failed) return;
    complaint = stderr.split('\n').find((line) => line.includes('error')) ?? stderr;
    // Falling back here would silently drop confinement on a machine that has it.
    if (/No space left|quota exceeded/.test(stderr))
      throw new JudgeFault('disk-full', `the disk is full: ${complaint}`);
  }
  throw new JudgeFault('no-supervisor', `${compiler} cannot build the supervisor: ${complaint}`);
}
