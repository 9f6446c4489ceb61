import { basename } from 'node:path';
import { type Content, discard } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import { remember } from '../base/memo.ts';
import { OWN_MISTAKE, PROTOCOLS } from '../check/protocols.ts';
import type { QuickProgram } from '../language/quick-program.ts';
import type { Program } from '../language/types.ts';
import type { ProblemPrograms } from '../problem/programs.ts';
import { type Referee, settingsLike } from '../problem/types.ts';
import type { Facts, Run } from '../run/types.ts';
import { ruleStrictly } from '../run/verdict.ts';
import type { Flaw } from './types.ts';

/** A warm host takes about as long to start as this many cold runs. */
const COLD_RUNS = 16;

/** A problem's validators. They have the last word on every input. */
export class Validators {
  readonly exist: boolean;
  readonly #programs: ProblemPrograms;
  readonly #quick = new Map<Program, QuickProgram>();
  #asked = 0;

  constructor(programs: ProblemPrograms) {
    this.#programs = programs;
    this.exist = programs.problem.validators.length > 0;
  }

  /** One input, on cold runs. */
  async flawIn(input: Content, args?: string[]): Promise<Flaw | undefined> {
    return (await this.#ask([input], args, false))[0];
  }

  /** Many inputs, on warm hosts once that pays. */
  flawsIn(inputs: readonly Content[]): Promise<(Flaw | undefined)[]> {
    this.#asked += inputs.length;
    return this.#ask(inputs, undefined, this.#asked > COLD_RUNS);
  }

  async keepValid<T extends { input: Content }>(made: T[]): Promise<T[]> {
    if (!this.exist) return made;
    const flaws = await this.flawsIn(made.map(({ input }) => input));
    return made.filter((_, index) => !flaws[index]);
  }

  /** Changes with what they would accept. */
  key(): Promise<unknown[]> {
    const { problem } = this.#programs;
    const { validatorArgs } = settingsLike(problem);
    return Promise.all(
      problem.validators.map(async (each) => [
        await this.#programs.keyOf(each),
        each.protocol,
        each.args,
        validatorArgs,
      ]),
    );
  }

  async #ask(inputs: readonly Content[], args: string[] | undefined, isWarm: boolean): Promise<(Flaw | undefined)[]> {
    const { problem } = this.#programs;
    const flaws: (Flaw | undefined)[] = inputs.map(() => undefined);
    for (const validator of problem.validators) {
      const program = await this.#programs.build(validator, 'the validator');
      const words = [...(validator.args ?? []), ...(args ?? settingsLike(problem).validatorArgs ?? [])];
      const open = [...inputs.keys()].filter((index) => !flaws[index]);
      while (open.length > 0) {
        const runs = open.map((index) => ({ stdin: inputs[index] as Content, args: words }));
        for (const facts of await this.#runSome(program, runs, isWarm))
          flaws[open.shift() as number] = this.#read(validator, program, facts);
      }
    }
    return flaws;
  }

  #runSome(program: Program, runs: Run[], isWarm: boolean): Promise<Facts[]> {
    const programs = this.#programs;
    const launch = programs.launchOf(program);
    if (!isWarm) return programs.onRunner((runner) => runner.runSome(launch, runs));
    return remember(this.#quick, program, () => programs.quick(program, launch, { warn: () => undefined })).runSome(
      runs,
    );
  }

  #read(validator: Referee, program: Program, facts: Facts): Flaw | undefined {
    const { ending, stderr } = facts;
    discard(facts.stdout);
    // A failed assertion is how many validators say no.
    const isAbort = ending.kind === 'signalled' && ending.signal === 'SIGABRT';
    const code = ending.kind === 'exited' ? ending.code : isAbort ? 1 : undefined;
    if (code === undefined || (code === 0 ? ruleStrictly(facts, this.#programs.limits) : OWN_MISTAKE.test(stderr)))
      throw this.#programs.faultOf(program, 'the validator', facts);
    const name = basename(validator.path);
    const isValid = PROTOCOLS[validator.protocol === 'kattis' ? 'kattis' : 'testlib'].isValidInput(code);
    if (isValid === undefined) {
      const cure = code === 0 ? 'not 42 or 43' : 'as in the Kattis protocol: set "protocol": "kattis"';
      throw new JudgeFault('problem-code', `the validator ${name} exited with status ${code}, ${cure}`);
    }
    const reason = program.restoreNames(stderr).trim().split('\n').at(-1) || `exited with status ${code}`;
    return isValid ? undefined : { message: `${name}: ${reason}` };
  }
}
