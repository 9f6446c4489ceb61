import { discard, sizeOf } from '../../base/content.ts';
import { JudgeFault } from '../../base/errors.ts';
import { evidenceOf } from '../../judge/evidence.ts';
import type { Attempt, Examiner } from '../../judge/examiner.ts';
import { keepInput } from '../../problem/kept-cases.ts';
import type { Remote } from '../../problem/modules/worker-client.ts';
import type { Trial } from '../../problem/types.ts';
import type { analyzeCalls } from '../calls.ts';
import type { Bench } from './climb.ts';
import type { Proposal, Specimen } from './moves.ts';
import type { MetFailure } from './result.ts';

export interface LaboratorySettings {
  calls: Remote<typeof analyzeCalls>;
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
  readonly #examiner: Examiner;
  readonly #settings: LaboratorySettings;
  readonly #trials = new Map<Specimen, Trial>();
  #ids = 0;

  constructor(examiner: Examiner, settings: LaboratorySettings) {
    this.#examiner = examiner;
    this.#settings = settings;
  }

  async make({ order, recipe, pins }: Proposal): Promise<Specimen | undefined> {
    const { jury } = this.#examiner;
    const id = this.#ids++;
    const input = { path: `${this.#settings.folder}/${id}.in` };
    const fields = await this.#settings.calls.makeSpecimen(id, order, input.path);
    if (!fields) return undefined;
    const specimen = { id, bytes: sizeOf(input), recipe, pins, fields };
    // A validator may know rules that the format does not.
    if (jury.problem.validators.length > 0 && (await jury.validate(input))) {
      discard(input);
      this.release(specimen);
      return undefined;
    }
    this.#trials.set(specimen, { input, answer: (await jury.solve(input)).answer });
    this.tried++;
    return specimen;
  }

  async time(specimen: Specimen): Promise<number> {
    const trial = this.trialOf(specimen);
    let attempt = await this.examine(trial, false);
    if (attempt.verdict === 'TLE' && !this.timeout) attempt = await this.examine(trial, true);
    const { cpuMs } = attempt.facts;
    if (attempt.verdict === 'TLE') this.timeout ??= { specimen, cpuMs };
    return cpuMs;
  }

  /** The attempt's output is already discarded. */
  async examine(trial: Trial, alone: boolean): Promise<Attempt> {
    const { jury, program } = this.#examiner;
    const attempt = await this.#examiner.examine(trial, { alone });
    const { verdict } = attempt;
    if (verdict !== 'AC' && verdict !== 'TLE' && verdict !== 'JE') {
      this.failure ??= {
        ...evidenceOf(program, trial, attempt),
        inputPath: keepInput(jury.problem, 'failing', trial.input, trial.answer).path,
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
    // If the worker has failed, the next call says so.
    this.#settings.calls.forgetSpecimen(specimen.id).catch(() => undefined);
  }

  isOver(bestMs: number): boolean {
    this.#settings.onRun(this.tried, bestMs);
    return this.timeout !== undefined || this.#settings.isLate(bestMs);
  }

  trialOf(specimen: Specimen): Trial {
    return this.#trials.get(specimen) as Trial;
  }
}
