import { mkdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { type Content, discard, EMPTY, writeContent } from '../base/content.ts';
import { JudgeFault, UsageError } from '../base/errors.ts';
import { packagePath } from '../base/installation.ts';
import { mapConcurrently } from '../base/lanes.ts';
import { cachedFolder } from '../cache/folders.ts';
import { hashContent, keyOf } from '../cache/hash.ts';
import type { SourceRef } from '../language/types.ts';
import { loadCaseFile } from './case-files.ts';
import type { Jury } from './jury.ts';
import { checkOutput } from './refereeing.ts';
import type { SuiteHashes } from './suite-hashes.ts';
import type { CaseSpec, Problem } from './types.ts';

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
}

export interface GeneratedCases extends Made {
  /** Holds `NAME.in` and `NAME.out`, and `stored/INDEX.*` for stored cases that were incomplete. */
  folder: string;
  hashes: SuiteHashes;
}

interface Planned {
  name: string;
  kind: 'random' | 'worst';
  write(path: string): Promise<void>;
}

const SEEDS_PER_PROGRAM = 10;

export async function generateCases(jury: Jury, options: SuiteOptions): Promise<GeneratedCases> {
  const { problem } = jury;
  const incomplete = problem.cases.filter((spec) => isIncomplete(problem, spec));
  if (incomplete.length === 0 && !generates(problem)) return { folder: '', generated: [], solvedMs: {}, hashes: {} };

  const key = keyOf(
    await makersOf(jury),
    incomplete.map((spec) => describe(problem, spec)),
    options.seed,
    options.afresh,
  );
  const { path, meta, hashes } = await cachedFolder('suites', key, (folder) => make(jury, options, folder));
  const pairs = meta.generated.map(({ name }) => [
    name,
    { input: hashes[`${name}.in`] ?? '', answer: hashes[`${name}.out`] ?? '' },
  ]);
  return { ...meta, folder: path, hashes: Object.fromEntries(pairs) };
}

function generates({ reference, interactor, modules, generators, onlyStored }: Problem): boolean {
  return !onlyStored && Boolean((reference || interactor) && (modules.format || generators.length > 0));
}

function pathOf({ input }: CaseSpec): string | undefined {
  return typeof input === 'object' && 'path' in input ? input.path : undefined;
}

function isIncomplete(problem: Problem, spec: CaseSpec): boolean {
  return !pathOf(spec) || (!spec.answerPath && !problem.interactor);
}

function describe(problem: Problem, spec: CaseSpec): unknown {
  const path = pathOf(spec);
  return [problem.cases.indexOf(spec), path ? hashContent({ path }) : spec.input, spec.answerPath === undefined];
}

/** Everything whose change would change the cases. */
async function makersOf(jury: Jury): Promise<unknown> {
  const { modules, reference, generators, cases, interactor } = jury.problem;
  const scripted = cases.flatMap(({ input }) =>
    typeof input === 'object' && 'generator' in input ? [input.generator] : [],
  );
  const programs = [...(reference && !modules.reference ? [reference] : []), ...generators, ...scripted];
  const keyOfProgram = async (ref: SourceRef): Promise<unknown> => [
    parse(ref.path).name,
    await jury.builder.keyOf(await jury.builder.read(ref)),
  ];
  const usesModules = modules.format || modules.reference;
  return [
    usesModules && [(await jury.bundle()).key, hashContent({ path: packagePath('dist/worker.cjs') })],
    await Promise.all([...new Map(programs.map((ref) => [ref.path, ref])).values()].map(keyOfProgram)),
    generates(jury.problem) && generators.length,
    Boolean(interactor),
  ];
}

async function make(jury: Jury, options: SuiteOptions, folder: string): Promise<Made> {
  const { problem, builder } = jury;
  await checkReferenceOnSamples(jury);
  const planned = generates(problem) ? await plan(jury, options.seed) : [];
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
    const { answer, ms } = await jury.solve(input);
    keep(path, answer);
    return ms;
  };

  const solvedMs: Made['solvedMs'] = {};
  mkdirSync(join(folder, 'stored'));
  await mapConcurrently(incomplete, builder.pool.jobs, ([index, spec]) =>
    step(spec.name, async () => {
      const stem = join(folder, 'stored', String(index));
      const { input } = spec;
      if (input === 'empty' || 'generator' in input)
        keep(`${stem}.in`, input === 'empty' ? EMPTY : await jury.generate(input.generator, input.args));
      if (spec.answerPath) return;
      const saved = pathOf(spec);
      const content = await loadCaseFile(saved ?? `${stem}.in`);
      const flaw = saved && (await jury.formatFlawIn(saved, content));
      if (flaw) throw new UsageError('bad-cases', `${flaw}; the reference cannot answer an invalid input`);
      solvedMs[index] = await solve(content, `${stem}.out`);
    }),
  );
  const generated = await mapConcurrently(planned, builder.pool.jobs, ({ name, kind, write }) =>
    step(name, async () => {
      const path = join(folder, `${name}.in`);
      await write(path);
      const ms = await solve({ path }, join(folder, `${name}.out`));
      return { name, kind, referenceMs: problem.interactor ? undefined : ms };
    }),
  );
  return { generated, solvedMs };
}

async function plan(jury: Jury, seed: string | undefined): Promise<Planned[]> {
  const { problem } = jury;
  const fromPrograms = problem.generators.flatMap((ref) =>
    Array.from({ length: SEEDS_PER_PROGRAM }, (_, index): Planned => {
      const name = `${parse(ref.path).base.replace('.', '-')}-${String(index + 1).padStart(2, '0')}`;
      const write = async (path: string): Promise<void> => {
        keep(path, await jury.generate(ref, [String(programSeed(seed, index))]));
        const flaw = await jury.validate({ path });
        if (flaw)
          throw new JudgeFault(
            'problem-code',
            `the generator ${parse(ref.path).base} made an invalid input: ${flaw.message}`,
          );
      };
      return { name, kind: 'random', write };
    }),
  );
  if (!problem.modules.format) return fromPrograms;

  const modules = await jury.modules();
  const fromModules = (await modules.plan()).map(({ name, ...recipe }): Planned => {
    const kind = name.startsWith('worst-') ? 'worst' : 'random';
    const seeded = seed === undefined || kind === 'worst' ? recipe : { ...recipe, seed: `${seed}/${recipe.seed}` };
    return { name, kind, write: (path) => modules.makeFile(seeded, path) };
  });
  return [
    ...fromModules.filter(({ kind }) => kind === 'random'),
    ...fromPrograms,
    ...fromModules.filter(({ kind }) => kind === 'worst'),
  ];
}

/** Generator programs expect a small positive integer. Successive indexes give successive numbers. */
export function programSeed(seed: string | undefined, index: number): number {
  const first =
    seed === undefined ? 1 : /^\d{1,9}$/.test(seed) ? Number(seed) : Number.parseInt(keyOf(seed).slice(0, 7), 16);
  return first + index;
}

/** A reference that gets a sample wrong would make right programs look wrong on every generated case. */
export async function checkReferenceOnSamples(jury: Jury): Promise<void> {
  const { reference, interactor, cases } = jury.problem;
  if (!reference || interactor) return;
  for (const spec of cases) {
    const path = pathOf(spec);
    if (!spec.sample || !path || !spec.answerPath) continue;
    const [input, answer] = [await loadCaseFile(path), await loadCaseFile(spec.answerPath)];
    const { answer: output } = await jury.solve(input);
    const { verdict, message } = await checkOutput(jury, { ...spec, input, answer }, output);
    discard(output);
    if (verdict === 'JE') throw new JudgeFault('problem-code', message);
    if (verdict !== 'AC')
      throw new JudgeFault(
        'problem-code',
        `the reference ${parse(reference.path).base} fails ${spec.name}: ${message}`,
      );
  }
}

function keep(path: string, content: Content): void {
  writeContent(path, content);
  discard(content);
}
