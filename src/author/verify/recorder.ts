import { formatMs } from '../../base/units.ts';
import type { Finding } from './finding.ts';
import type { Check, ProblemVerification, Quality, SolutionResults } from './result.ts';
import type { SolutionRun } from './solutions.ts';

/** Gathers one problem's checks as they end, and passes on what is known after each. */
export class Recorder {
  /** What is under way, for when one of the problem's programs fails. */
  step = 'suite';
  cases: string[] = [];
  readonly quality: Quality = { unreachedBounds: [], caughtByOneCase: [] };
  readonly #problem: string;
  readonly #planned: string[];
  readonly #pending: Set<string>;
  readonly #onUpdate: (verification: ProblemVerification) => void;
  readonly #checks: Check[] = [];
  readonly #solutions: SolutionResults[] = [];
  readonly #warnings = new Set<string>();

  /** `planned` names the checks in the order of the result; solutions end in any order. */
  constructor(problem: string, planned: string[], onUpdate: (verification: ProblemVerification) => void) {
    this.#problem = problem;
    this.#planned = planned;
    this.#pending = new Set(planned);
    this.#onUpdate = onUpdate;
    onUpdate(this.#soFar());
  }

  add(name: string, finding: Finding): void {
    this.#pending.delete(name);
    if (finding) this.#checks.push({ name, ...finding });
    this.#onUpdate(this.#soFar());
  }

  addTimeLimit(limitMs: number, basis: string): void {
    this.#planned.splice(this.#planned.indexOf('hashes') + 1, 0, 'time limit');
    this.add('time limit', { status: 'passed', message: `${formatMs(limitMs)}, ${basis}` });
  }

  addSolution({ check: { name, ...finding }, ran }: SolutionRun): void {
    if (ran) {
      const { verdict, score, maxScore, groups, cases, warnings } = ran.result;
      const shown = cases.map((each) => ({ verdict: each.verdict, cpuMs: each.cpuMs, message: each.message }));
      this.#solutions.push({ name, verdict, score, maxScore, groups, cases: shown });
      this.warn(warnings.map((warning) => (warning.startsWith('the program') ? `${name}: ${warning}` : warning)));
    }
    this.add(name, finding);
  }

  warn(...lists: string[][]): void {
    for (const warning of lists.flat()) this.#warnings.add(warning);
  }

  isSound(): boolean {
    return this.#checks.every(({ status }) => status === 'passed' || status === 'skipped');
  }

  finish(): ProblemVerification {
    const verification = { ...this.#soFar(), ok: this.isSound(), isFinished: true };
    this.#onUpdate(verification);
    return verification;
  }

  #soFar(): ProblemVerification {
    const placeOf = (name: string): number => (this.#planned.includes(name) ? this.#planned.indexOf(name) : Infinity);
    const inOrder = <T extends { name: string }>(items: T[]): T[] =>
      items.toSorted((a, b) => placeOf(a.name) - placeOf(b.name));
    return {
      problem: this.#problem,
      ok: false,
      isFinished: false,
      checks: inOrder(this.#checks),
      notRun: [...this.#pending],
      cases: this.cases,
      solutions: inOrder(this.#solutions),
      quality: { ...this.quality },
      warnings: [...this.#warnings],
    };
  }
}
