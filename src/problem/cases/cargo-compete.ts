import { dirname, resolve } from 'node:path';
import * as v from 'valibot';
import { UsageError } from '../../base/errors.ts';
import { displayPath } from '../../base/files.ts';
import { parseDurationMs } from '../../base/units.ts';
import { type Comparison, TOKENS } from '../../check/comparison.ts';
import { readCaseFolder } from '../case-folder.ts';
import { asCaseFiles, readDocument } from './embedded.ts';
import type { CaseSet } from './read.ts';

/** Every scalar is read as text, so that the input `007` stays as it is written. */
const optionalText = v.pipe(
  v.optional(v.string()),
  v.transform((text) => (text === '~' || text === 'null' ? undefined : text)),
);
const match = v.optional(
  v.union([
    v.picklist(['Exact', 'Lines', 'SplitWhitespace', '~']),
    v.object({ Float: v.object({ absolute_error: optionalText, relative_error: optionalText }) }),
    v.object({ Checker: v.unknown() }),
  ]),
);
const schema = v.object({
  type: v.string(),
  timelimit: optionalText,
  match,
  cases: v.optional(v.array(v.object({ name: optionalText, in: v.string(), out: optionalText, match })), []),
  extend: v.optional(v.array(v.object({ type: v.string(), path: optionalText })), []),
});

/** A test suite of cargo-compete. */
export async function readCargoCompete(path: string): Promise<CaseSet> {
  const { parse } = await import('yaml');
  const suite = await readDocument(path, (text) => parse(text, { schema: 'failsafe', logLevel: 'error' }), schema);
  const shown = displayPath(path);
  if (suite.type !== 'Batch')
    throw new UsageError('bad-cases', `${shown} is of the type ${suite.type}, and only Batch has cases to run`);
  const written = await asCaseFiles(
    suite.cases.map((test, index) => ({
      name: test.name || String(index + 1),
      input: test.in,
      answer: test.out,
      comparison: comparisonOf(test.match),
    })),
  );
  const folders = suite.extend.flatMap(({ type, path: folder }) =>
    type === 'Text' && folder ? readCaseFolder(resolve(dirname(path), folder)) : [],
  );
  const timeMs = suite.timelimit?.split(' ').reduce((sum, part) => sum + (parseDurationMs(part) ?? 0), 0);
  const hasChecker = typeof suite.match === 'object' && 'Checker' in suite.match;
  return {
    cases: [...written, ...folders.flatMap(({ cases }) => cases)],
    limits: timeMs ? { timeMs } : {},
    comparison: comparisonOf(suite.match) ?? TOKENS,
    // None of the sites that it serves gives slower languages more.
    allowances: false,
    warnings: [
      ...folders.flatMap(({ warnings }) => warnings),
      ...suite.extend
        .filter(({ type }) => type !== 'Text')
        .map(({ type }) => `${shown}: its ${type} are not used: pass their folder with --cases`),
      ...(hasChecker ? [`${shown}: its checker is not used: pass one with --checker`] : []),
    ],
  };
}

/** `Lines` is written for every problem unasked, while the sites themselves compare tokens. */
function comparisonOf(how: v.InferOutput<typeof match>): Comparison | undefined {
  if (how === 'Exact') return { spacing: 'exact' };
  if (typeof how !== 'object' || !('Float' in how)) return undefined;
  const { absolute_error: absolute, relative_error: relative } = how.Float;
  return { ...TOKENS, absoluteTolerance: Number(absolute) || 0, relativeTolerance: Number(relative) || 0 };
}
