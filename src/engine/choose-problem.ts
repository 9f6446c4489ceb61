import { parse, sep } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { mapConcurrently } from '../base/lanes.ts';
import type { Program, Source } from '../language/types.ts';
import type { CatalogEntry } from '../problem/catalog.ts';
import { escapeRegExp } from '../problem/patterns.ts';
import type { Problem, TestCase } from '../problem/types.ts';
import { limitsFor } from '../session/adjust.ts';
import type { Session } from '../session/session.ts';
import { BuiltSubmission } from './built-submission.ts';
import { runSuite } from './run-suite.ts';

export interface Choice {
  problem: Problem;
  /** Completes "chosen by …". */
  chosenBy: string;
  /** How strong the evidence is, when the samples chose. */
  samples?: { passed: number; total: number };
}

const HEADER_LINES = 30;
const COMMENTS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|#(?!\s*(?:include|define|pragma|if)).*|"""[\s\S]*?"""|'''[\s\S]*?'''/g;
/** A program may well loop on another problem's input, and no sample takes long. */
const SAMPLE_TIME_MS = 1000;

/** The problem whose id or alias is in the path, nearest the file first, or else in a header comment. */
export async function chooseByName(
  session: Session,
  path: string,
  source: Pick<Source, 'name' | 'text'>,
): Promise<Choice | undefined> {
  const entries = await session.catalog.entries();
  const { dir, name } = parse(path.normalize('NFC'));
  const comments = source.text.split('\n', HEADER_LINES).join('\n').match(COMMENTS)?.join('\n') ?? '';
  const pick = (text: string, place: string): Choice | undefined => {
    const hits = entries.flatMap((entry) => mentionIn(text, entry) ?? []);
    // "two-sum-ii" also mentions "two-sum".
    const [hit, ...others] = hits.filter(
      ({ word }) => !hits.some((other) => other.word.length > word.length && other.word.includes(word)),
    );
    if (hit && others.length > 0)
      throw ambiguous(
        `${place} of ${source.name} names several problems`,
        [hit, ...others].map(({ entry }) => entry.id),
      );
    return hit && { problem: hit.entry.read(), chosenBy: `"${hit.word}" in ${place}` };
  };
  for (const part of [name, ...dir.split(sep).reverse()]) {
    const choice = pick(part, 'the path');
    if (choice) return choice;
  }
  return pick(comments, 'the header comment');
}

function mentionIn(text: string, entry: CatalogEntry): { entry: CatalogEntry; word: string } | undefined {
  const word = [entry.id, ...entry.aliases].find((candidate) => {
    const name = candidate.normalize('NFC');
    // A name such as "a" or "7" would be found everywhere.
    if (name.length < 3) return text.toLowerCase() === name.toLowerCase();
    const body = name
      .split(/[-_\s]+/)
      .map(escapeRegExp)
      .join('[-_\\s]?');
    const before = /^\d/.test(name) ? '(?<!\\d)' : '(?<![a-z])';
    const after = /\d$/.test(name) ? '(?!\\d)' : '(?![a-z])';
    return new RegExp(before + body + after, 'i').test(text);
  });
  return word === undefined ? undefined : { entry, word };
}

/** The problem whose samples the program passes: all of them, or failing that, some of one problem's only. */
export async function chooseBySamples(session: Session, program: Program): Promise<Choice> {
  const entries = await session.catalog.entries();
  const tallies = await mapConcurrently(entries, session.pool.jobs, (entry) =>
    trySamples(session, entry.read(), program),
  );
  const some = tallies.filter(({ passed }) => passed > 0);
  const most = some.filter(({ passed, total }) => 2 * passed > total);
  const all = some.filter(({ passed, total }) => passed === total);
  const best = [all, most, some].find((tier) => tier.length > 0) ?? [];
  const [only] = best;
  if (only && best.length === 1) {
    const count =
      only.passed === only.total
        ? 'the samples that it passes'
        : `the samples, of which it passes ${only.passed} of ${only.total}`;
    return { problem: only.problem, chosenBy: count, samples: { passed: only.passed, total: only.total } };
  }
  const { name } = program.source;
  if (only)
    throw ambiguous(
      `${name} passes samples of several problems`,
      best.map(({ problem }) => problem.id),
    );
  throw ambiguous(
    `${name} names no problem and passes no problem's samples`,
    entries.map(({ id }) => id),
  );
}

async function trySamples(
  session: Session,
  problem: Problem,
  program: Program,
): Promise<{ problem: Problem; passed: number; total: number }> {
  const samples = problem.cases.flatMap(({ input, sample, ...spec }): TestCase[] =>
    sample && (spec.answerPath || problem.interactor) && typeof input === 'object' && 'path' in input
      ? [{ ...spec, kind: 'sample', inputPath: input.path, needsCleaning: true }]
      : [],
  );
  const limits = limitsFor(session, problem, program.source.language, { timeLimitMs: SAMPLE_TIME_MS });
  const { cases } = await runSuite(
    new BuiltSubmission(session.builder, session.open(problem), program, limits, 1),
    samples,
    {
      lanes: 1,
      groups: [],
    },
  );
  return { problem, passed: cases.filter(({ verdict }) => verdict === 'AC').length, total: samples.length };
}

function ambiguous(cause: string, ids: string[]): UsageError {
  return new UsageError('ambiguous-problem', `${cause}: pass ${ids.map((id) => `-p ${id}`).join(' or ')}`);
}

/** For `catch`: adds a job's own way of doing without a problem to the choices. */
export function offering(flags: string): (error: unknown) => never {
  return (error) => {
    const isAmbiguous = error instanceof UsageError && error.code === 'ambiguous-problem';
    throw isAmbiguous ? new UsageError(error.code, `${error.message}, or ${flags}`) : error;
  };
}
