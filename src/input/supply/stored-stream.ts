import { isDeepStrictEqual } from 'node:util';
import { bytesOf } from '../../base/content.ts';
import { statOf } from '../../base/files.ts';
import { KIB } from '../../base/units.ts';
import { type CaseSettings, inputPathOf } from '../../problem/case.ts';
import { loadCaseFile } from '../../problem/case-files.ts';
import { type Problem, settingsLike } from '../../problem/types.ts';
import { type Candidate, type InputStream, RUN_BYTES } from './types.ts';

const CHUNK_BYTES = 64 * KIB;

/** The stored cases, smallest first, less those that are checked in a way of their own. */
export function storedStream(problem: Problem): InputStream {
  const checking = ({ comparison, checkerArgs, validatorArgs, timeMs }: CaseSettings): unknown[] => [
    comparison,
    checkerArgs,
    validatorArgs,
    timeMs,
  ];
  const usual = checking(settingsLike(problem));
  const waiting = problem.cases
    .filter((spec) => isDeepStrictEqual(checking(spec), usual))
    .flatMap((spec) => {
      const path = inputPathOf(spec);
      return path ? { ...spec, path, bytes: statOf(path)?.size ?? 0 } : [];
    })
    .sort((a, b) => b.bytes - a.bytes);
  return {
    kind: 'suite',
    async next() {
      const chunk: Candidate[] = [];
      for (let left = CHUNK_BYTES, spec = waiting.pop(); spec; spec = left > 0 ? waiting.pop() : undefined) {
        const { path, answerPath, encoding = problem.encoding } = spec;
        left -= RUN_BYTES + spec.bytes;
        const answer = answerPath === undefined ? undefined : bytesOf(await loadCaseFile(answerPath, encoding));
        chunk.push({ input: bytesOf(await loadCaseFile(path, encoding)), answer, basis: 'described', isStored: true });
      }
      return chunk.length > 0 ? chunk : undefined;
    },
    close: async () => undefined,
  };
}
