import * as v from 'valibot';
import { plural } from '../../../base/units.ts';
import { readYaml } from '../documents.ts';
import type { Package } from '../package.ts';
import type { DataFolder } from './data.ts';

const GENERATORS = 'generators/generators.yaml';
const CURE = 'run `bt generate` in it, or pass the zip from `bt zip`';

/** An AC on the samples alone, or on the few cases that BAPCtools sources keep in git, would mean nothing. */
export async function requireSecretData(pack: Package, data: DataFolder): Promise<void> {
  const present = data.folders.find(({ name }) => name === 'secret')?.allCases.length ?? 0;
  if (!pack.find(GENERATORS)) {
    if (present > 0) return;
    throw pack.error('data/secret', 'the package has no secret cases; to judge on its samples, pass them with --cases');
  }
  const refuse = (found: string): never => {
    throw pack.unsupported(GENERATORS, `BAPCtools sources are not supported, and data/secret has ${found}: ${CURE}`);
  };
  if (present === 0) refuse('no cases');
  const described = await readYaml(pack, GENERATORS, v.looseObject({ data: v.optional(v.unknown()) }));
  const listed = casesIn(fieldOf(described.data, 'secret'));
  if (present < listed) refuse(`${present} of the ${plural(listed, 'case')} listed here`);
  if (listed === 0) pack.warn(GENERATORS, 'not run: only the cases that are already in data/ are judged');
}

/** A folder has `data`: a map of names, or a list of such maps. A case is a command, or a map that makes an input. */
function casesIn(entry: unknown): number {
  const children = fieldOf(entry, 'data');
  if (children !== undefined)
    return [children]
      .flat()
      .flatMap((named) => (typeof named === 'object' && named ? Object.values(named) : []))
      .reduce((sum: number, child) => sum + casesIn(child), 0);
  if (typeof entry === 'string') return 1;
  if (['generate', 'copy', 'in'].every((key) => fieldOf(entry, key) === undefined)) return 0;
  const count = fieldOf(entry, 'count');
  return Array.isArray(count) ? count.length : Number(count) || 1;
}

function fieldOf(value: unknown, key: string): unknown {
  return typeof value === 'object' && value ? (value as Record<string, unknown>)[key] : undefined;
}
