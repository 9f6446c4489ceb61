import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Content, EMPTY, moveTo } from '../base/content.ts';
import { JudgeFault, UsageError } from '../base/errors.ts';
import { displayPath } from '../base/files.ts';
import { mapConcurrently } from '../base/lanes.ts';
import { plural } from '../base/units.ts';
import { cachedFolder } from '../cache/folders.ts';
import { hashContent, keyOf } from '../cache/hash.ts';
import type { OpenProblem } from '../inputs/open-problem.ts';
import { describeFlaw } from '../inputs/types.ts';
import { loadCaseFile } from '../problem/case-files.ts';
import type { CaseSpec, Problem } from '../problem/types.ts';
import { inputPathOf } from '../problem/types.ts';
import type { SuiteHashes } from './hashes.ts';
import { checkReferenceOnSamples } from './reference-check.ts';

export interface SuiteOptions {
  /** Draws other random cases than the committed ones. */
  seed?: string;
  /** Do not compare with the committed hashes. */
  ignoreHashes?: boolean;
  /** Make everything again, in a cache entry of this name: for checking that generators are deterministic. */
  afresh?: string;
  onProgress?(done: number, total: number): void;
}

interface Made {
  generated: { name: string; kind: 'random' | 'worst'; referenceMs?: number }[];
  /** The reference's time on each stored case that had no answer, by index. */
  solvedMs: Record<number, number>;
  warnings: string[];
}

export interface GeneratedCases extends Made {
  /** Holds `NAME.in` and `NAME.out`, and `stored/INDEX.*` for stored cases that were incomplete. */
  folder: string;
  hashes: SuiteHashes;
}

export async function generateCases(open: OpenProblem, options: SuiteOptions): Promise<GeneratedCases> {
  const { problem } = open;
  const incomplete = problem.cases.filter((spec) => isIncomplete(problem, spec));
  if (incomplete.length === 0 && !generates(open))
    return { folder: '', generated: [], solvedMs: {}, hashes: {}, warnings: [] };

  const key = keyOf(
    await makersOf(open),
    incomplete.map((spec) => describe(problem, spec)),
    options.seed,
    options.afresh,
  );
  const { path, meta, hashes } = await cachedFolder('suites', key, (folder) => make(open, options, folder));
  const pairs = meta.generated.map(({ name }) => [
    name,
    { input: hashes[`${name}.in`] ?? '', answer: hashes[`${name}.out`] ?? '' },
  ]);
  return { ...meta, folder: path, hashes: Object.fromEntries(pairs) };
}

function generates({ problem: { reference, interactor, onlyStored }, inputs }: OpenProblem): boolean {
  return !onlyStored && Boolean(reference || interactor) && inputs.canPlan;
}

function isIncomplete(problem: Problem, spec: CaseSpec): boolean {
  return !inputPathOf(spec) || (!spec.answerPath && !problem.interactor);
}

function describe(problem: Problem, spec: CaseSpec): unknown {
  const path = inputPathOf(spec);
  return [problem.cases.indexOf(spec), path ? hashContent({ path }) : spec.input, spec.answerPath === undefined];
}

/** Everything whose change would change the cases. */
async function makersOf(open: OpenProblem): Promise<unknown> {
  const { programs, inputs } = open;
  const { modules, reference, cases, interactor } = open.problem;
  const scripted = cases.flatMap(({ input }) =>
    typeof input === 'object' && 'generator' in input ? [input.generator] : [],
  );
  const refs = [...(reference && !modules.reference ? [reference] : []), ...scripted];
  return [
    modules.reference && (await programs.modules.bundle())?.key,
    await Promise.all([...new Map(refs.map((ref) => [ref.path, ref])).values()].map((ref) => programs.keyOf(ref))),
    (generates(open) || inputs.isDescribed) && (await inputs.key()),
    generates(open),
    Boolean(interactor),
  ];
}

async function make(open: OpenProblem, options: SuiteOptions, folder: string): Promise<Made> {
  const { problem, programs, inputs } = open;
  await checkReferenceOnSamples(programs);
  const planned = generates(open) ? await inputs.plan(options.seed) : [];
  const incomplete = [...problem.cases.entries()].filter(([, spec]) => isIncomplete(problem, spec));
  let done = 0;
  const step = async <T>(name: string, action: () => Promise<T>): Promise<T> => {
    options.onProgress?.(done++, planned.length + incomplete.length);
    return action().catch((error: unknown) => {
      throw error instanceof JudgeFault && error.code === 'problem-code'
        ? new JudgeFault(error.code, `case ${name}: ${error.message}`)
        : error;
    });
  };
  const solve = async (input: Content, path: string): Promise<number> => {
    const { answer, ms } = await programs.solve(input);
    moveTo(path, answer);
    return ms;
  };

  const solvedMs: Made['solvedMs'] = {};
  mkdirSync(join(folder, 'stored'));
  await mapConcurrently(incomplete, programs.lanes, ([index, spec]) =>
    step(spec.name, async () => {
      const stem = join(folder, 'stored', String(index));
      const { input } = spec;
      if (input === 'empty' || 'generator' in input)
        moveTo(`${stem}.in`, input === 'empty' ? EMPTY : await programs.generate(input.generator, input.args));
      if (spec.answerPath) return;
      const saved = inputPathOf(spec);
      const content = await loadCaseFile(saved ?? `${stem}.in`);
      const flaw = saved && (await inputs.flawInLayout(content));
      if (flaw) {
        const cause = describeFlaw(displayPath(saved), flaw);
        throw new UsageError('bad-cases', `${cause}; the reference cannot answer an invalid input`);
      }
      solvedMs[index] = await solve(content, `${stem}.out`);
    }),
  );
  const made = await mapConcurrently(planned, programs.lanes, ({ name, kind, ...recipe }) =>
    step(name, async () => {
      const input = await inputs.make(recipe, join(folder, `${name}.in`));
      const ms = input && (await solve(input, join(folder, `${name}.out`)));
      return input && { name, kind, referenceMs: problem.interactor ? undefined : ms };
    }),
  );
  const rejected = planned.filter((_, index) => !made[index]).map(({ name }) => name);
  const warnings =
    rejected.length > 0
      ? [
          `${plural(rejected.length, 'generated case')}, such as ${rejected[0]}, broke a rule of the validator and were left out`,
        ]
      : [];
  return { generated: made.filter((each) => each !== undefined), solvedMs, warnings };
}
