import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../base/encoding.ts';
import { statOf, userFolder, writeAtomically } from '../base/files.ts';
import { packagePath } from '../base/installation.ts';
import { withProblemEntry } from '../config/edit.ts';
import { CONFIG_VERSION, type ProblemConfig } from '../config/schema.ts';
import { CONFIG_NAME, findWorkspace, openWorkspace, type Workspace } from '../config/workspace.ts';

/** The user's workspace, begun where they stand if there is none. New files are added to `created`. */
export async function ensureWorkspace(configFile: string | undefined, created: string[]): Promise<Workspace> {
  const found = await findWorkspace(configFile);
  if (found) return found;
  const file = join(userFolder(), CONFIG_NAME);
  createFile(
    file,
    asJson({ $schema: packagePath('judge.schema.json'), version: CONFIG_VERSION, problems: {} }),
    created,
  );
  return openWorkspace(file);
}

/** Adds an entry, and leaves the config's comments and layout as they are. */
export async function addProblemEntry({ file }: Workspace, id: string, entry: ProblemConfig): Promise<void> {
  const saved = readFileSync(file);
  const edited = withProblemEntry(await decodeText(saved), id, entry);
  writeAtomically(
    realpathSync(file),
    saved.includes('\r') ? edited.replaceAll('\n', '\r\n') : edited,
    statOf(file)?.mode,
  );
}

/** Never replaces a file. */
export function createFile(path: string, content: string | Buffer, created: string[]): void {
  if (statOf(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag: 'wx' });
  created.push(path);
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
