import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { statOf, userFolder, userPath } from '../base/files.ts';
import { packageRoot } from '../base/installation.ts';
import { parseDurationMs, parseSizeMiB } from '../base/units.ts';
import type { BuilderSettings } from '../language/builder.ts';
import { type LanguageSettings, languagesWith } from '../language/registry.ts';
import type { Limits } from '../run/types.ts';
import { readConfig } from './read.ts';
import type { Config, LimitsConfig } from './schema.ts';

export const CONFIG_NAME = 'judge.config.json';

/** A folder with a judge.config.json, and `reference`, `generators` and `cases` beside it. */
export interface Workspace {
  root: string;
  /** The config's path. */
  file: string;
  config: Config;
  isBundled: boolean;
}

/** The named config, or the nearest one upward from the user; undefined if there is none. */
export async function findWorkspace(configFile?: string, from: string = userFolder()): Promise<Workspace | undefined> {
  if (configFile !== undefined) return openWorkspace(userPath(configFile, from));
  for (let folder = from; ; folder = dirname(folder)) {
    if (statOf(join(folder, CONFIG_NAME))) return openWorkspace(join(folder, CONFIG_NAME));
    if (dirname(folder) === folder) return undefined;
  }
}

export async function openWorkspace(file: string): Promise<Workspace> {
  const config = await readConfig(file);
  const root = dirname(file);
  return { root, file, config, isBundled: realpathSync.native(root) === packageRoot };
}

export function bundledWorkspace(): Promise<Workspace> {
  return openWorkspace(join(packageRoot, CONFIG_NAME));
}

/** Only the limits that are set. */
export function limitsIn({ timeLimit, memoryLimit, outputLimit }: LimitsConfig = {}): Partial<Limits> {
  return {
    ...(timeLimit !== undefined && { timeMs: parseDurationMs(timeLimit) }),
    ...(memoryLimit !== undefined && { memoryMiB: parseSizeMiB(memoryLimit) }),
    ...(outputLimit !== undefined && { outputMiB: parseSizeMiB(outputLimit) }),
  };
}

/** `config` is from `configInForce`, so its paths are full. */
export function builderSettingsOf({ languages = {}, includePaths = [], sandbox }: Config): BuilderSettings {
  const entries = Object.entries(languages).map(
    ([id, { timeExtra, memoryExtra, ...entry }]): [string, LanguageSettings] => [
      id,
      {
        ...entry,
        extensions: entry.extensions?.map((extension) => extension.replace(/^\*?\.?/, '.')),
        timeExtraMs: timeExtra === undefined ? undefined : (parseDurationMs(timeExtra) ?? 0),
        memoryExtraMiB: memoryExtra === undefined ? undefined : (parseSizeMiB(memoryExtra) ?? 0),
      },
    ],
  );
  return {
    languages: languagesWith(Object.fromEntries(entries)),
    includePaths,
    readable: sandbox?.readable ?? [],
  };
}
