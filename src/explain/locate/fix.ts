import { type Content, discard, EMPTY, takeBytes } from '../../base/content.ts';
import { once } from '../../base/memo.ts';
import { hashContent } from '../../cache/hash.ts';
import type { BuiltSubmission } from '../../engine/built-submission.ts';
import type { Fix } from '../../engine/result.ts';
import { withMutation, withText } from '../../language/mutation/mutations.ts';
import type { ReadyCase } from '../../problem/case.ts';
import { settingsLike } from '../../problem/types.ts';
import type { EditedRuns, Probe } from './edited-runs.ts';
import type { Edit, Example } from './edits.ts';
import type { Sampler } from './sampler.ts';

export interface FixSettings {
  failing: Example;
  origin: ReadyCase | undefined;
  /** For new small inputs, and again for trying an edit on them. */
  forMs: number;
  signal: AbortSignal;
}

/** Fewer than the least show nothing, unless there are no more. */
const FRESH = { least: 30, most: 1000 };
/** Of the small inputs on which an edit's warm run proved nothing. */
const MOST_RERUN = 2;
/** A reference that needs longer for a full-size input is a brute force, and then only the edit's own ending counts. */
const ANSWER_MS = 1000;

/** Puts an edit that agreed on the search's inputs to the test: on new inputs, and then in a build of its own. */
export class FixTest {
  readonly #submission: BuiltSubmission;
  readonly #sampler: Sampler;
  readonly #runs: EditedRuns;
  readonly #settings: FixSettings;

  constructor(submission: BuiltSubmission, sampler: Sampler, runs: EditedRuns, settings: FixSettings) {
    this.#submission = submission;
    this.#sampler = sampler;
    this.#runs = runs;
    this.#settings = settings;
  }

  /** If it is no fix, the small inputs that show so, if any do. */
  async of(edit: Edit, seen: readonly Probe[]): Promise<Fix | Probe[]> {
    const { builder, program, problem } = this.#submission;
    const { failing, origin, forMs, signal } = this.#settings;
    // These take longest, so they are made meanwhile.
    this.#fullSize().catch(() => undefined);
    const { right, wrong } = await this.#runs.tryOn(edit, await this.#unseen(edit, seen), forMs);
    const refuting = await this.#runs.probe(wrong);
    if (refuting.length > 0 || (right.length < FRESH.least && !this.#sampler.hasAll)) return refuting;

    const text = withMutation(program.source.text, edit);
    const [build, large] = await Promise.all([builder.build(withText(program.source, text)), this.#fullSize()]);
    if (!build.ok) return [];
    const edited = this.#submission.with({ program: build.program });
    const small = [failing, ...wrong.slice(0, MOST_RERUN)].map((each) => ({ ...settingsLike(problem), ...each }));
    const samples = await this.#sampler.stored(({ sample }) => sample);
    const cold: ReadyCase[] = [...large, ...(origin ? [origin] : []), ...small, ...samples];
    const runs = await Promise.all(cold.map((test) => edited.judge(test, { signal })));
    for (const { facts } of runs) discard(facts.stdout);
    if (runs.some(({ verdict }) => verdict !== 'AC')) return [];
    const agreed = [...seen, ...right, ...cold.filter(({ isUnanswered }) => !isUnanswered)];
    const inputs = new Set(agreed.map(({ input }) => hashContent(input))).size;
    const [before = '', after = ''] = [program.source.text, text].map((each) =>
      each.split('\n')[edit.line - 1]?.trim(),
    );
    return { line: edit.line, before, after, inputs };
  }

  /** The newest first. An edit of a number may only move the mistake, so some of them have the new number. */
  async #unseen({ rewrites: [{ node, text }] }: Edit, seen: readonly Probe[]): Promise<Example[]> {
    const sampler = this.#sampler;
    const [from, to] = [Number(node.text), Number(text)];
    sampler.aim = Number.isFinite(from + to) ? [from, to] : undefined;
    const due = performance.now() + this.#settings.forMs;
    await sampler.draw(FRESH.most, () => performance.now() > due);
    const tried = new Set(seen.map(({ input }) => input));
    return sampler.given.filter(({ input }) => !tried.has(input)).reverse();
  }

  readonly #fullSize = once(async (): Promise<ReadyCase[]> => {
    const answered = async (input: Content): Promise<ReadyCase> => {
      const answer = await this.#answer(input);
      return { ...settingsLike(this.#submission.problem), input, answer: answer ?? EMPTY, isUnanswered: !answer };
    };
    return Promise.all((await this.#sampler.fullSize()).map(answered));
  });

  async #answer(stdin: Content): Promise<Buffer | undefined> {
    const { programs, problem, inputs } = this.#submission;
    if (!problem.reference || problem.modules.reference) {
      const answered = await inputs.answers.of(stdin, 'described');
      return answered.cause ? undefined : takeBytes(answered.answer);
    }
    const program = await programs.build(problem.reference, 'the reference');
    const facts = await programs.run(program.launch({ ...programs.limits, timeMs: ANSWER_MS }), { stdin });
    return inputs.answers.failureOf(program, facts) ? undefined : takeBytes(facts.stdout);
  }
}
