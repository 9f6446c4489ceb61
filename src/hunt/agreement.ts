import { JudgeFault } from '../base/errors.ts';
import type { CaseResult } from '../engine/result.ts';
import { requireSomeOutput } from '../input/supply/answers.ts';
import type { Problem } from '../problem/types.ts';
import type { Verdict } from '../run/verdict.ts';
import { answeredInputs, type PoolSource } from './pool.ts';
import type { QuickJudge } from './quick-judge.ts';

/** How often a submission that got WA prints what the reference does. */
export interface Agreement {
  /** Among a sample of the inputs. */
  agreed: number;
  differed: number;
  /** Inputs that passed on the way to the failing one. */
  agreedBefore: number;
}

/** With so many that agree, the rest cannot make it nearly all that differ. */
const SAMPLE = { inputs: 60, enoughAgreed: 15, ms: 1500 };

/** Whether new inputs get their answers from a reference that the caller named. */
export function isAgainstGiven({ isReferenceGiven, interactor }: Problem): boolean {
  return Boolean(isReferenceGiven && !interactor);
}

export function agreementInSuite(cases: readonly CaseResult[], failing: string): Agreement {
  const count = (some: readonly CaseResult[], wanted: string): number =>
    some.filter(({ verdict, unchecked }) => verdict === wanted && !unchecked).length;
  const earlier = cases.slice(
    0,
    cases.findIndex(({ name }) => name === failing),
  );
  return { agreed: count(cases, 'AC'), differed: count(cases, 'WA'), agreedBefore: count(earlier, 'AC') };
}

export async function agreementOn(quick: QuickJudge, source: PoolSource): Promise<Agreement> {
  const [verdicts, answers]: [Verdict[], Buffer[]] = [[], []];
  const count = (wanted: Verdict): number => verdicts.filter((verdict) => verdict === wanted).length;
  const deadline = performance.now() + SAMPLE.ms;
  const isOver = (): boolean =>
    verdicts.length >= SAMPLE.inputs || count('AC') >= SAMPLE.enoughAgreed || performance.now() > deadline;
  try {
    for await (const waiting of answeredInputs(quick, source)) {
      while (waiting.length > 0 && !isOver()) {
        const some = await quick.suspect(waiting, SAMPLE.ms);
        verdicts.push(...some);
        answers.push(...waiting.splice(0, some.length).map(({ answer }) => answer));
      }
      if (isOver()) break;
    }
  } catch (error) {
    // The WA stands, even if a generator fails on one of these seeds.
    if (!(error instanceof JudgeFault)) throw error;
  }
  requireSomeOutput(quick.submission.problem, answers);
  return { agreed: count('AC'), differed: count('WA'), agreedBefore: quick.reference.agreed.inputs };
}
