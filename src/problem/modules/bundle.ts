import { writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { BuildFailure } from 'esbuild';
import { JudgeFault } from '../../base/errors.ts';
import { displayPath, statOf } from '../../base/files.ts';
import { packagePath } from '../../base/installation.ts';
import { cachedFolder, findFolder } from '../../cache/folders.ts';
import { hashContent, keyOf } from '../../cache/hash.ts';
import { readRecord, writeRecord } from '../../cache/records.ts';
import type { ModulePaths } from '../types.ts';

export interface Bundle {
  path: string;
  /** Changes with any file that the modules import. */
  key: string;
}

interface Stored {
  key: string;
  inputs: [path: string, hash: string][];
}

const FILE = 'modules.cjs';

/** Compiles a problem's modules into one file that exports a loader for each; esbuild starts only after a change. */
export function bundleModules(modules: ModulePaths): Promise<Bundle> {
  const loaders = Object.entries(modules).filter(([, path]) => path);
  return bundle(loaders.map(([role, path]) => `exports.${role} = () => require(${JSON.stringify(path)});`).join('\n'));
}

/** The entry of a function checker as a program of its own. */
export function checkerEntry(path: string): string {
  const [wrapper, checker] = [packagePath('dist/function-checker.cjs'), path].map((file) => JSON.stringify(file));
  return `require(${wrapper}).runAsProgram(require(${checker}));`;
}

/** `entry` is CommonJS that names what it needs by absolute path. The result needs nothing but Node. */
export async function bundle(entry: string): Promise<Bundle> {
  const recordKey = keyOf(entry, packagePath());
  const stored = readRecord<Stored>('module-inputs', recordKey);
  const isFresh = stored?.inputs.every(([path, hash]) => statOf(path) && hashContent({ path }) === hash);
  const found = stored && isFresh && findFolder('modules', stored.key);
  if (found) return { path: join(found.path, FILE), key: stored.key };

  const { code, inputs } = await compile(entry);
  const key = keyOf(code);
  const { path } = await cachedFolder('modules', key, async (folder) => writeFileSync(join(folder, FILE), code));
  writeRecord('module-inputs', recordKey, {
    key,
    inputs: inputs.map((input) => [input, hashContent({ path: input })]),
  } satisfies Stored);
  return { path: join(path, FILE), key };
}

async function compile(entry: string): Promise<{ code: string; inputs: string[] }> {
  const { build } = await import('esbuild');
  const kit = packagePath('dist/format.js');
  try {
    const { outputFiles, metafile } = await build({
      stdin: { contents: entry, resolveDir: '/' },
      absWorkingDir: '/',
      bundle: true,
      platform: 'node',
      format: 'cjs',
      target: 'node20',
      write: false,
      metafile: true,
      logLevel: 'silent',
      tsconfigRaw: {},
      // A workspace needs no node_modules of its own.
      plugins: [
        {
          name: 'kit',
          setup: (plugin) => plugin.onResolve({ filter: /^local-judge(\/format)?$/ }, () => ({ path: kit })),
        },
      ],
      nodePaths: [
        packagePath('node_modules'),
        ...(basename(dirname(packagePath())) === 'node_modules' ? [dirname(packagePath())] : []),
      ],
      // No module here is the main one, so none starts reading stdin.
      define: {
        'import.meta.filename': '"/module"',
        'import.meta.url': '"file:///module"',
        'import.meta.main': 'false',
      },
    });
    const inputs = Object.keys(metafile.inputs).map((input) => resolve('/', input));
    return { code: outputFiles[0]?.text ?? '', inputs: inputs.filter(statOf) };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    const place = first.location
      ? `${displayPath(resolve('/', first.location.file))} line ${first.location.line}: `
      : '';
    throw new JudgeFault('problem-build', `${place}${first.text}`);
  }
}
