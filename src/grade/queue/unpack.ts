import { CEILINGS, refuseAbove } from '../../base/ceilings.ts';
import type { Content } from '../../base/content.ts';
import { JudgeFault } from '../../base/errors.ts';
import { mapConcurrently } from '../../base/lanes.ts';
import { remember } from '../../base/memo.ts';
import { cacheRoot } from '../../cache/location.ts';
import type { Builder } from '../../language/builder.ts';
import { languageNamed } from '../../language/registry.ts';
import type { Program, Source, SourceRef } from '../../language/types.ts';
import { Jury } from '../../problem/jury.ts';
import type { problemCalls, Text } from '../../problem/modules/calls.ts';
import type { Calls } from '../../problem/modules/serve.ts';
import type { Remote } from '../../problem/modules/worker-client.ts';
import { blankProblem, type Problem, type Referee } from '../../problem/types.ts';
import type { Exam } from '../exam.ts';
import type { Blobs } from './blobs.ts';
import { runCheckerProgram } from './function-checker.ts';
import { EXAM, received, type WireReferee, type WireSource } from './wire.ts';

const DOWNLOADS_AT_ONCE = 4;

/** Rebuilds an exam from its hash. Its files lie in the cache under their own hashes, whatever it calls them. */
export async function unpackExam(blobs: Blobs, builder: Builder, hash: string): Promise<Exam> {
  const { checker, interactor, cases, ...rules } = received(EXAM, JSON.parse(String(await blobs.get(hash))), 'problem');
  const sources = new Map<string, Source>();
  const unpackReferee = async (role: string, { source, ...settings }: WireReferee): Promise<Referee> => {
    sources.set(role, await unpackSource(blobs, builder, source));
    return { path: role, ...settings };
  };
  const problem: Problem = {
    ...blankProblem(hash, 'folder', cacheRoot()),
    ...rules,
    checker: checker && (await unpackReferee('checker', checker)),
    interactor: interactor && (await unpackReferee('interactor', interactor)),
  };
  const located = await mapConcurrently(cases, DOWNLOADS_AT_ONCE, async (test) => ({
    ...test,
    inputPath: await blobs.pathOf(test.inputHash),
    answerPath: test.answerHash && (await blobs.pathOf(test.answerHash)),
  }));
  return { jury: new ConfinedJury(problem, builder, sources), cases: located, key: hash, warnings: [] };
}

export async function unpackSource(blobs: Blobs, builder: Builder, packed: WireSource): Promise<Source> {
  const language = languageNamed(builder.languages, packed.language);
  const bytes = await blobs.get(packed.blob);
  const isExecutable = language.id === 'executable';
  refuseAbove(isExecutable ? CEILINGS.executableBytes : CEILINGS.sourceBytes, bytes.length, packed.name, 'a program');
  const companions = await mapConcurrently(packed.companions, DOWNLOADS_AT_ONCE, async ([name, hash]) => [
    name,
    await blobs.get(hash),
  ]);
  const text = isExecutable ? '' : bytes.toString();
  const source = { name: packed.name, language, bytes, text, companions: Object.fromEntries(companions) };
  return source;
}

/** The jury of a problem that came over the network: its sources are in memory, and none of its code runs unconfined. */
class ConfinedJury extends Jury {
  readonly #sources: ReadonlyMap<string, Source>;
  readonly #built = new Map<string, Promise<Program>>();

  constructor(problem: Problem, builder: Builder, sources: ReadonlyMap<string, Source>) {
    super(problem, builder);
    this.#sources = sources;
  }

  override program({ path }: SourceRef, role: string): Promise<Program> {
    return remember(this.#built, path, async () => {
      const source = this.#sources.get(path);
      if (!source) throw new JudgeFault('bad-message', `${role} did not come with the problem`);
      const build = await this.builder.build(source);
      if (build.ok) return build.program;
      throw new JudgeFault('problem-build', `${role} ${source.name} does not build:\n${build.message}`);
    });
  }

  /** Judging a built suite asks one thing of the modules, `check`. */
  override async modules<C extends Calls = typeof problemCalls>(): Promise<Remote<C>> {
    const program = await this.program({ path: 'checker' }, 'the checker');
    const calls: Pick<Remote<typeof problemCalls>, 'check'> = {
      check: (input, output, answer) =>
        runCheckerProgram(this, program, {
          input: asContent(input),
          output: asContent(output),
          answer: asContent(answer),
        }),
    };
    return calls as unknown as Remote<C>;
  }
}

function asContent(text: Text): Content {
  return typeof text === 'string' ? Buffer.from(text) : text;
}
