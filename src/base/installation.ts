import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

export const version: string = manifest.version;

/** The installed package, whether this code runs from `src` or from a bundle in `dist`. */
export const packageRoot: string = findRoot(import.meta.dirname);

export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}
