import { formatMs, plural, roundMs } from '../base/units.ts';
import { hashContent } from '../cache/hash.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import { excerptOf } from '../engine/evidence.ts';
import { createRng } from '../format/rng.ts';
import type { DescribedInputs } from '../inputs/described.ts';
import { loadCase } from '../problem/case-files.ts';
import { keepInput } from '../problem/kept-cases.ts';
import type { Session } from '../session/session.ts';
import { climb } from './climb.ts';
import { FINAL_RUNS, holdFinal, type Placed } from './final.ts';
import { Laboratory } from './laboratory.ts';
import type { Specimen } from './moves.ts';
import type { Findings, MetFailure, Origin } from './result.ts';
import { type Survey, surveySuite } from './survey.ts';

export interface SearchSettings {
  forMs: number;
  save: boolean;
  sampleOnly: boolean;
  seed: string;
  folder: string;
  inputs: DescribedInputs;
}

interface Outcome {
  winner: Placed;
  suiteMs: number;
  tried: number;
  failure?: MetFailure;
}

/** One lane runs the submission while the other makes an input. More would climb from stale leaders. */
const MAX_LANES = 2;
/** Of the time, the most that is set aside for the final. */
const FINAL_SHARE = 0.2;

/** Runs the suite, climbs from its slowest cases unless one is already TLE, and keeps the winner. */
export async function search(
  session: Session,
  submission: BuiltSubmission,
  settings: SearchSettings,
): Promise<Findings> {
  const survey = await surveySuite(session, submission);
  const trial = await loadCase(survey.slowest);
  try {
    const ofSuite = { trial, cpuMs: survey.cpuMs, timedOut: survey.timedOut };
    const outcome: Outcome = survey.timedOut
      ? { winner: ofSuite, suiteMs: survey.cpuMs, tried: 0 }
      : await outdo(session, submission, settings, survey, ofSuite);
    const { specimen, cpuMs, timedOut } = outcome.winner;
    const { input, answer } = outcome.winner.trial;
    const kept = keepInput(submission.problem, 'slowest', input, answer, settings.save && specimen !== undefined);
    const failure = survey.failure ?? outcome.failure;
    const unsaved =
      settings.save && !specimen ? [`nothing was saved: ${survey.slowest.name} is in the suite already`] : [];
    return {
      verdict: failure?.verdict ?? (timedOut ? 'TLE' : 'AC'),
      cpuMs: roundMs(cpuMs),
      timedOut,
      suiteSlowestMs: roundMs(outcome.suiteMs),
      suiteSlowestCase: survey.slowest.name,
      inputPath: kept.path,
      savedPath: kept.savedPath,
      input: excerptOf(input),
      origin: specimen && originOf(specimen),
      failure,
      tried: outcome.tried,
      limits: submission.limits,
      warnings: [...survey.warnings, ...unsaved],
    };
  } finally {
    trial.release();
  }
}

async function outdo(
  session: Session,
  submission: BuiltSubmission,
  { forMs, folder, seed, sampleOnly, inputs }: SearchSettings,
  { starts, startupMs }: Survey,
  ofSuite: Placed,
): Promise<Outcome> {
  const deadline = performance.now() + forMs;
  const msLeft = (): number => deadline - performance.now();
  const total = Math.ceil(forMs / 1000);
  const lab = new Laboratory(submission, {
    inputs,
    folder,
    isLate: (bestMs) => msLeft() < Math.min(FINAL_SHARE * forMs, FINAL_RUNS * bestMs),
    onRun(tried, bestMs) {
      const detail = `${plural(tried, 'input')}, slowest ${formatMs(bestMs)}`;
      session.report({
        stage: 'searching',
        done: Math.min(total, Math.floor((forMs - msLeft()) / 1000)),
        total,
        detail,
      });
    },
  });
  const { generators } = await inputs.sizes();
  const lanes = Math.min(MAX_LANES, session.pool.jobs);
  const [leader] = await climb(lab, { generators, starts, startupMs, rng: createRng(seed), lanes, sampleOnly });

  session.report({ stage: 'timing the winner alone' });
  const { timeout } = lab;
  const challengers = leader && !timeout ? [{ trial: lab.trialOf(leader.specimen), specimen: leader.specimen }] : [];
  const [suite = ofSuite, challenger] = await holdFinal(lab, [ofSuite, ...challengers], () => msLeft() < 0);
  // The climb starts from the suite's cases, and may have ended on one.
  const isNew = challenger && hashContent(challenger.trial.input) !== hashContent(suite.trial.input);
  const slower = isNew && challenger.cpuMs > suite.cpuMs ? challenger : suite;
  const winner = timeout ? { ...timeout, trial: lab.trialOf(timeout.specimen), timedOut: true } : slower;
  return { winner, suiteMs: suite.cpuMs, tried: lab.tried, failure: lab.failure };
}

function originOf({ recipe, fields }: Specimen): Origin {
  return {
    generator: recipe.generator,
    params: recipe.params ?? {},
    fields: Object.fromEntries(fields.map(({ name, value }) => [name, value])),
  };
}
