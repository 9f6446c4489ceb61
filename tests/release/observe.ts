import { createHash } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/cli.ts';

export function savedWorkspace() {
  const folder = folderWith();
  cpSync(join(import.meta.dirname, 'workspace'), folder, { recursive: true });
  return folder;
}

export const digestOf = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex').slice(0, 16);

export const flagsIn = (help: string) => [...new Set(help.match(/(?<=\s)--?[a-z][a-z-]*(?=[\s,])/g))].sort();

/** Such as `cases[].name`. */
export function fieldsIn(value: unknown, path = ''): string[] {
  if (value === null || typeof value !== 'object') return [path];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => fieldsIn(item, `${path}[]`))
    : Object.entries(value).flatMap(([name, item]) => fieldsIn(item, path ? `${path}.${name}` : name));
  return [...new Set([...(path ? [path] : []), ...inner])];
}
