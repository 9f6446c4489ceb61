import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { statOf } from '../base/files.ts';
import { version } from '../base/installation.ts';
import { keyOf } from '../cache/hash.ts';
import { readRecord, writeRecord } from '../cache/records.ts';
import { which } from '../run/which.ts';
import { ask, ProbeFailure } from './probe.ts';
import type { Ask, Language, Tool, ToolSpec } from './types.ts';

/** What version managers consult to pick the real tool behind a shim. */
const CHOOSING_VARIABLES =
  /^(PYENV|RBENV|NODENV|JENV|GOENV|ASDF_\w+|MISE_\w+)_VERSION$|^(RUSTUP_\w+|JAVA_HOME|GOROOT|KOTLIN_HOME|HOME|PYTHONUSERBASE)$/;
const CHOOSING_FILES = [
  '.pyenv/version',
  '.python-version',
  '.rbenv/version',
  '.jenv/version',
  '.tool-versions',
  '.rustup/settings.toml',
  '.config/mise/config.toml',
];
/** Raised when a probe learns something new, so that stored answers are asked for again. */
const PROBES_VERSION = 2;

/** Finds a tool. A shim can cost a hundred times a tiny run, so it is resolved once and the answer stored. */
export async function findTool(spec: ToolSpec, languageId: string, signal?: AbortSignal): Promise<Tool> {
  const found = spec.commands.map(which).find(Boolean);
  const advice = `install ${basename(spec.commands[0] ?? '')}, or set languages.${languageId} in judge.config.json`;
  if (!found) throw new UsageError('missing-toolchain', `no ${spec.title} on PATH: ${advice}`);

  const variables = Object.entries(process.env).filter(([name]) => CHOOSING_VARIABLES.test(name));
  const key = keyOf(
    version,
    PROBES_VERSION,
    languageId,
    found,
    stampOf(found),
    variables.sort(),
    CHOOSING_FILES.map((file) => stampOf(join(homedir(), file))),
  );
  const stored = readRecord<Tool>('tools', key);
  if (stored && stored.facts.stamp === stampOf(stored.path)) return stored;

  const tool = await spec
    .probe(found, (path, args, input) => ask(path, args, { input, signal }))
    .catch((error: unknown) => {
      throw error instanceof ProbeFailure
        ? new UsageError('missing-toolchain', `${found} does not work (${error.message}): ${advice}`)
        : error;
    });
  tool.facts.stamp = stampOf(tool.path);
  writeRecord('tools', key, tool);
  return tool;
}

/** Without asking the tool whether it works. */
export function isInstalled({ tool }: Language): boolean {
  return !tool || tool.commands.some(which);
}

function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${realpathSync.native(path)} ${stats.size} ${stats.mtimeMs}` : '';
}

export function firstLine(text: string): string {
  return text.trim().split('\n', 1)[0] ?? '';
}

/** The folders of the installation that holds `PREFIX/bin/tool`. A home folder is not an installation. */
export function installationOf(path: string): string[] {
  return [...new Set([path, realpathSync.native(path)])].flatMap((file) => {
    const prefix = dirname(dirname(file));
    if (basename(dirname(file)) !== 'bin' || [homedir(), join(homedir(), '.local')].includes(prefix)) return [file];
    return foldersOfPrefix(prefix);
  });
}

export function foldersOfPrefix(prefix: string): string[] {
  if (['/', '/usr', '/usr/local'].includes(prefix)) return [];
  const triple = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-conda-linux-gnu`;
  return ['bin', 'lib', 'lib64', 'libexec', 'include', 'share', 'lib-python', 'lib_pypy', 'pyvenv.cfg', triple].map(
    (name) => join(prefix, name),
  );
}

/** For a tool that we know nothing about. */
export function anyTool(command: string): ToolSpec {
  return {
    title: `"${command}"`,
    commands: [command],
    async probe(found, ask) {
      const path = (await behindShim(found, ask)) ?? found;
      return { path, version: '', roots: installationOf(path), facts: {} };
    },
  };
}

/** pyenv, rbenv, asdf, mise and their kin keep shims in `NAME/shims` and answer `NAME which TOOL`. */
async function behindShim(path: string, ask: Ask): Promise<string | undefined> {
  if (basename(dirname(path)) !== 'shims') return undefined;
  const root = dirname(dirname(path));
  const name = basename(root).replace(/^\./, '');
  const manager = which(join(root, 'bin', name)) ?? which(name);
  return manager && firstLine(await ask(manager, ['which', basename(path)]));
}
