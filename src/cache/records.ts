import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../base/files.ts';
import { keyOf } from './hash.ts';
import { onWritableShelf, shelfOf } from './location.ts';

/** A small stored value, or undefined if it is missing or damaged. */
export function readRecord<T>(kind: string, key: string): T | undefined {
  return readSealed(join(shelfOf(kind), `${key}.json`));
}

export function writeRecord(kind: string, key: string, value: unknown): void {
  onWritableShelf(kind, (shelf) => writeSealed(join(shelf, `${key}.json`), value));
}

export function readSealed<T>(path: string): T | undefined {
  try {
    const { checksum, value } = JSON.parse(readFileSync(path, 'utf8')) as { checksum: string; value: T };
    return checksum === keyOf(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function writeSealed(path: string, value: unknown): void {
  writeAtomically(path, JSON.stringify({ checksum: keyOf(value), value }));
}
