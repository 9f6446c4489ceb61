import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { writeAtomically } from '../../../base/files.ts';
import { cachedFolder } from '../../../cache/folders.ts';
import { keyOf } from '../../../cache/hash.ts';
import type { SourceRef } from '../../../language/types.ts';
import type { Package } from '../package.ts';
import type { Metadata } from './metadata.ts';

type Constants = Metadata['constants'];

/** Replaces `{{name}}` and `{{name.variant}}`; an unknown name stays as it is. */
export function fillConstants(text: string, constants: Constants): string {
  return text.replace(/\{\{(\w+)(?:\.(\w+))?\}\}/g, (whole, name: string, variant: string = 'value') => {
    const constant = Object.hasOwn(constants, name) ? constants[name] : {};
    const value = (typeof constant === 'string' ? { value: constant } : constant)?.[variant];
    return typeof value === 'string' ? value : whole;
  });
}

/** The program or folder itself, or a copy in the cache if its text names a constant. */
export async function withConstants<Ref extends SourceRef>(
  pack: Package,
  ref: Ref,
  constants: Constants,
): Promise<Ref> {
  if (Object.keys(constants).length === 0) return ref;
  const files = pack.filesAt(relative(pack.root, ref.path)).map((name) => {
    const bytes = readFileSync(pack.pathOf(name));
    const text = bytes.toString();
    const filled = fillConstants(text, constants);
    return {
      name: relative(dirname(ref.path), pack.pathOf(name)),
      bytes,
      filled: filled === text ? undefined : filled,
    };
  });
  if (files.every(({ filled }) => filled === undefined)) return ref;
  const key = keyOf(files.map(({ name, bytes, filled }) => [name, filled ?? bytes.toString('base64')]));
  const { path } = await cachedFolder('packages', key, async (folder) => {
    for (const { name, bytes, filled } of files) writeAtomically(join(folder, name), filled ?? bytes);
  });
  return { ...ref, path: join(path, basename(ref.path)) };
}
