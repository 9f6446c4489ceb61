import { UsageError } from '../base/errors.ts';
import { once } from '../base/memo.ts';
import { hashContent, keyOf } from '../cache/hash.ts';
import { type Choice, chooseByName, chooseBySamples } from '../engine/choose-problem.ts';
import type { Source } from '../language/types.ts';
import { checkingKey } from '../problem/checking-key.ts';
import type { Problem } from '../problem/types.ts';
import type { Session } from '../session/session.ts';
import { localKey } from './local.ts';
import { Store } from './store.ts';

export type Assignment = ({ kind: 'chosen' } & Choice) | Unassigned;

type Unassigned = { kind: 'unknown'; reason: string } | { kind: 'broken'; compileError: string };
type Remembered = ({ kind: 'chosen'; id: string } & Omit<Choice, 'problem'>) | Unassigned;

const NO_NAME = 'no known problem is named in its path or header';

/** Finds each submission's problem. Nobody watches a batch, so it wants more evidence than a single run does. */
export class Assigner {
  readonly #session: Session;
  readonly #remembered: Store<Remembered>;

  constructor(session: Session, rejudge: boolean | undefined) {
    this.#session = session;
    this.#remembered = new Store('grade-choices', rejudge);
  }

  async assign(path: string, source: Source): Promise<Assignment> {
    try {
      const choice = await chooseByName(this.#session, path, source);
      return choice ? { kind: 'chosen', ...choice } : await this.#bySamples(source);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (error.code === 'ambiguous-problem') return { kind: 'unknown', reason: error.message };
      if (error.code === 'missing-toolchain') return { kind: 'unknown', reason: `${NO_NAME}, and ${error.message}` };
      throw error;
    }
  }

  async #bySamples(source: Source): Promise<Assignment> {
    const key = keyOf(await localKey(this.#session, source), await this.#samplesKey());
    let remembered = this.#remembered.read(key, source.name);
    if (!remembered) {
      remembered = await this.#try(source);
      this.#remembered.write(key, source.name, remembered);
    }
    return remembered.kind === 'chosen'
      ? { ...remembered, problem: await this.#session.catalog.find(remembered.id) }
      : remembered;
  }

  async #try(source: Source): Promise<Remembered> {
    const build = await this.#session.builder.build(source);
    if (!build.ok) return { kind: 'broken', compileError: build.message };
    try {
      const { problem, chosenBy, samples } = await chooseBySamples(this.#session, build.program);
      if (samples?.passed === samples?.total) return { kind: 'chosen', id: problem.id, chosenBy, samples };
      const count = `${samples?.passed} of the ${samples?.total}`;
      return { kind: 'unknown', reason: `${NO_NAME}, and it passes only ${count} samples of ${problem.id}` };
    } catch (error) {
      if (!(error instanceof UsageError && error.code === 'ambiguous-problem')) throw error;
      return { kind: 'unknown', reason: `${NO_NAME}, and the samples single out none` };
    }
  }

  readonly #samplesKey = once(async (): Promise<string> => {
    const entries = await this.#session.catalog.entries();
    return keyOf(await Promise.all(entries.map((entry) => this.#describe(entry.read()))));
  });

  async #describe(problem: Problem): Promise<unknown> {
    const samples = problem.cases.flatMap(({ sample, input, answerPath }) =>
      sample && typeof input === 'object' && 'path' in input
        ? [hashContent(input), answerPath && hashContent({ path: answerPath })]
        : [],
    );
    return [problem.id, problem.limits, samples, await checkingKey(this.#session.open(problem).programs)];
  }
}
