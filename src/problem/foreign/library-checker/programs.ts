import { basename, dirname, join } from 'node:path';
import { statOf, writeAtomically } from '../../../base/files.ts';
import { cachedFolder } from '../../../cache/folders.ts';
import { keyOf } from '../../../cache/hash.ts';
import type { SourceRef } from '../../../language/types.ts';
import type { Package } from '../package.ts';
import { requireProgram } from '../programs.ts';
import { headerOf, type Info } from './info.ts';

/** `isFunction` is for a solution that the problem's grader calls. */
export type ProgramOf = (name: string, isFunction?: boolean) => SourceRef;

/** Its programs include "params.h" or "../params.h". The package is not ours to write to, so that lies in the cache. */
export async function programsOf(pack: Package, info: Info): Promise<ProgramOf> {
  const header = headerOf(info);
  const write = async (folder: string): Promise<void> => writeAtomically(join(folder, 'params.h'), header);
  const { path: generated } = await cachedFolder('packages', keyOf('params.h', header), write);
  const common = commonFolderOf(pack.root);
  return (name, isFunction) => {
    const { path, includeFrom = [] } = requireProgram(pack, name, 'the program');
    const grader = isFunction ? pack.filesAt('grader').map((file) => pack.pathOf(file)) : [];
    const files = [...common.map((folder) => join(folder, 'fastio.h')).filter(statOf), ...grader];
    return {
      path,
      includeFrom: [join(generated, dirname(name)), ...includeFrom, ...common],
      roots: [generated, pack.root],
      added: isFunction
        ? { cpp: { files: Object.fromEntries(files.map((file) => [basename(file), file])) } }
        : undefined,
    };
  };
}

/** A checkout keeps testlib.h and random.h in `common`, two levels up. */
function commonFolderOf(root: string): string[] {
  return ['..', '../..', '../../..']
    .map((way) => join(root, way, 'common'))
    .filter((folder) => statOf(join(folder, 'testlib.h')) || statOf(join(folder, 'random.h')))
    .slice(0, 1);
}
