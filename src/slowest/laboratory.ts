import { discard, sizeOf } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import type { BuiltSubmission, JudgedRun } from '../engine/built-submission.ts';
import { evidenceOf } from '../engine/evidence.ts';
import type { DescribedInputs } from '../inputs/described.ts';
import { keepInput } from '../problem/kept-cases.ts';
import type { ReadyCase } from '../problem/types.ts';
import { settingsLike } from '../problem/types.ts';
import type { Bench } from './climb.ts';
import type { Proposal, Specimen } from './moves.ts';
import type { MetFailure } from './result.ts';

export interface LaboratorySettings {
  inputs: DescribedInputs;
  folder: string;
  isLate(bestMs: number): boolean;
  onRun(tried: number, bestMs: number): void;
}

/** Makes inputs, has the reference answer them, and judges the submission on them. */
export class Laboratory implements Bench {
  /** The first rejection other than TLE. */
  failure: MetFailure | undefined;
  /** An input that exceeded the time limit with the machine to itself, which ends the search. */
  timeout: { specimen: Specimen; cpuMs: number } | undefined;
  tried = 0;
  readonly #submission: BuiltSubmission;
  readonly #settings: LaboratorySettings;
  readonly #trials = new Map<Specimen, ReadyCase>();
  #ids = 0;

  constructor(submission: BuiltSubmission, settings: LaboratorySettings) {
    this.#submission = submission;
    this.#settings = settings;
  }

  async make({ order, recipe, pins }: Proposal): Promise<Specimen | undefined> {
    const { problem, programs } = this.#submission;
    const id = this.#ids++;
    const input = { path: `${this.#settings.folder}/${id}.in` };
    const fields = await this.#settings.inputs.vary(id, order, input.path);
    if (!fields) return undefined;
    const specimen = { id, bytes: sizeOf(input), recipe, pins, fields };
    this.#trials.set(specimen, { ...settingsLike(problem), input, answer: (await programs.solve(input)).answer });
    this.tried++;
    return specimen;
  }

  async time(specimen: Specimen): Promise<number> {
    const trial = this.trialOf(specimen);
    let attempt = await this.judge(trial, false);
    if (attempt.verdict === 'TLE' && !this.timeout) attempt = await this.judge(trial, true);
    const { cpuMs } = attempt.facts;
    if (attempt.verdict === 'TLE') this.timeout ??= { specimen, cpuMs };
    return cpuMs;
  }

  /** The attempt's output is already discarded. */
  async judge(trial: ReadyCase, alone: boolean): Promise<JudgedRun> {
    const { problem, program } = this.#submission;
    const attempt = await this.#submission.judge(trial, { alone });
    const { verdict } = attempt;
    if (verdict !== 'AC' && verdict !== 'TLE' && verdict !== 'JE') {
      this.failure ??= {
        ...evidenceOf(program, trial, attempt),
        inputPath: keepInput(problem, 'failing', trial.input, trial.answer).path,
      };
    }
    discard(attempt.facts.stdout);
    if (verdict === 'JE') throw new JudgeFault('problem-code', attempt.message);
    return attempt;
  }

  release(specimen: Specimen): void {
    if (specimen === this.timeout?.specimen) return;
    const trial = this.#trials.get(specimen);
    for (const content of trial ? [trial.input, trial.answer] : []) discard(content);
    this.#trials.delete(specimen);
    this.#settings.inputs.forget(specimen.id);
  }

  isOver(bestMs: number): boolean {
    this.#settings.onRun(this.tried, bestMs);
    return this.timeout !== undefined || this.#settings.isLate(bestMs);
  }

  trialOf(specimen: Specimen): ReadyCase {
    return this.#trials.get(specimen) as ReadyCase;
  }
}
