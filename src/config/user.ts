import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { UsageError } from '../base/errors.ts';
import { displayPath, statOf } from '../base/files.ts';
import { withFullSearchPaths } from '../language/languages/c-family/includes.ts';
import type { Config } from './schema.ts';
import { CONFIG_NAME, openWorkspace, type Workspace } from './workspace.ts';

/** The config that applies in every folder. */
export function userConfigFile(): string {
  return join(envPaths('local-judge', { suffix: '' }).config, CONFIG_NAME);
}

/** A workspace's config over the user's own, with every path in full. Lists of folders add up. */
export async function configInForce(workspace: Workspace | undefined): Promise<Config> {
  const near = workspace ? withFullPaths(workspace) : {};
  const file = userConfigFile();
  if (file === workspace?.file || !statOf(file)) return near;
  const user = withFullPaths(await openWorkspace(file));
  if (Object.keys(user.problems ?? {}).length > 0)
    throw new UsageError('bad-config', `${displayPath(file)}: problems belong in a workspace; name it in "libraries"`);
  const both = (first: string[] = [], second: string[] = []): string[] => [...new Set([...first, ...second])];
  const ids = Object.keys({ ...user.languages, ...near.languages });
  return {
    ...user,
    ...near,
    limits: { ...user.limits, ...near.limits },
    languages: Object.fromEntries(ids.map((id) => [id, { ...user.languages?.[id], ...near.languages?.[id] }])),
    includePaths: both(near.includePaths, user.includePaths),
    libraries: both(near.libraries, user.libraries),
    sandbox: { ...user.sandbox, ...near.sandbox, readable: both(near.sandbox?.readable, user.sandbox?.readable) },
  };
}

/** A path in a config starts from the config's folder. */
function withFullPaths({ root, config }: Workspace): Config {
  const locate = (path: string): string => resolve(root, path.replace(/^~(?=\/|$)/, homedir()));
  const locateCommand = (word: string): string => (word.includes('/') && !word.startsWith('{') ? locate(word) : word);
  const locateFirst = ([first = '', ...rest]: string[]): string[] => [locateCommand(first), ...rest];
  const { languages = {}, includePaths, libraries, template, sandbox } = config;
  const located = Object.entries(languages).map(([id, entry]) => [
    id,
    {
      ...entry,
      ...(['c', 'cpp'].includes(id) && withFullSearchPaths(entry, locate)),
      ...(entry.command && { command: locateCommand(entry.command) }),
      ...(entry.compile && { compile: locateFirst(entry.compile) }),
      ...(entry.run && { run: locateFirst(entry.run) }),
      ...(entry.readable && { readable: entry.readable.map(locate) }),
    },
  ]);
  return {
    ...config,
    languages: Object.fromEntries(located),
    includePaths: includePaths?.map(locate),
    libraries: libraries?.map(locate),
    ...(template && { template: locate(template) }),
    ...(sandbox?.readable && { sandbox: { ...sandbox, readable: sandbox.readable.map(locate) } }),
  };
}
