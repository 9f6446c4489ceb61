import { basename } from 'node:path';
import { type Content, discard, EMPTY } from '../base/content.ts';
import { Interrupted, JudgeFault, UsageError } from '../base/errors.ts';
import { displayPath } from '../base/files.ts';
import { once, remember } from '../base/memo.ts';
import { OWN_MISTAKE, PROTOCOLS } from '../check/protocols.ts';
import type { Builder } from '../language/builder.ts';
import type { Program, SourceRef } from '../language/types.ts';
import type { Facts, Launch, Limits, Run } from '../run/types.ts';
import { ruleStrictly } from '../run/verdict.ts';
import { type Bundle, bundleModules } from './modules/bundle.ts';
import type { problemCalls, Text } from './modules/calls.ts';
import type { Calls } from './modules/serve.ts';
import type { ModuleWorker, Remote } from './modules/worker-client.ts';
import type { Problem, Referee } from './types.ts';

interface Flaw {
  line?: number;
  message: string;
}

const MIN_PATIENCE_MS = 10_000;

/** A problem's own programs and modules, built on demand. Any failure of theirs is a `JudgeFault`. */
export class Jury {
  readonly problem: Problem;
  readonly builder: Builder;
  /** Generous: they are there to end a hang, not to judge. */
  readonly limits: Limits;
  readonly #programs = new Map<string, Promise<Program>>();
  #worker: ModuleWorker | undefined;
  #closed = false;

  constructor(problem: Problem, builder: Builder) {
    this.problem = problem;
    this.builder = builder;
    const { timeMs = 0, memoryMiB = 0 } = problem.limits;
    this.limits = {
      timeMs: Math.max(MIN_PATIENCE_MS, 5 * timeMs),
      memoryMiB: Math.max(2048, 2 * memoryMiB),
      outputMiB: 512,
    };
    builder.hide(problem.root);
  }

  readonly bundle = once((): Promise<Bundle> => bundleModules(this.problem.modules));

  /** The problem's modules in their worker thread; `C` names a set of calls that worker.ts serves. */
  async modules<C extends Calls = typeof problemCalls>(): Promise<Remote<C>> {
    const [{ path }, { ModuleWorker }] = await Promise.all([this.bundle(), import('./modules/worker-client.ts')]);
    if (this.#closed) throw new Interrupted();
    if (!this.#worker || this.#worker.hasFailed)
      this.#worker = new ModuleWorker(path, this.problem.modules, this.limits.timeMs);
    return this.#worker.remote<C>();
  }

  /** `role` is for messages: "the checker". */
  program(ref: SourceRef, role: string): Promise<Program> {
    return remember(this.#programs, ref.path, () => this.builder.buildOrFault(ref, role));
  }

  /** These programs are given their files by name, so they get no aliases for their streams. */
  launchOf(program: Program): Launch {
    return { ...program.launch(this.limits), inputAliases: [], outputAliases: [] };
  }

  /** The answer to an input. A file in the result is the caller's to discard. */
  async solve(input: Content, role: 'reference' | 'brute' = 'reference'): Promise<{ answer: Content; ms: number }> {
    const ref = this.problem[role];
    if (this.problem.interactor) return { answer: EMPTY, ms: 0 };
    if (!ref) throw new UsageError('no-reference', `${this.problem.id} has no ${role} solution`);
    if (this.problem.modules[role]) {
      const { output, ms } = await (await this.modules()).solve(asText(input), role);
      return { answer: Buffer.from(output), ms };
    }
    const { stdout, cpuMs } = await this.#runToSuccess(ref, role === 'brute' ? 'the brute force' : 'the reference', {
      stdin: input,
    });
    return { answer: stdout, ms: cpuMs };
  }

  /** What a generator program prints. A file in the result is the caller's to discard. */
  async generate(ref: SourceRef, args: string[]): Promise<Content> {
    return (await this.#runToSuccess(ref, 'the generator', { stdin: EMPTY, args })).stdout;
  }

  /** Why an input breaks the format or a validator; undefined if it is valid. */
  async validate(input: Content, args: string[] = []): Promise<Flaw | undefined> {
    const flaw = await this.#askFormat(input);
    if (flaw) return flaw;
    for (const validator of this.problem.validators) {
      const message = await this.#ask(validator, input, args);
      if (message) return { message };
    }
    return undefined;
  }

  /** Where and how a saved input breaks the problem's format.ts, if it has one. */
  async formatFlawIn(path: string, input: Content): Promise<string | undefined> {
    const flaw = await this.#askFormat(input);
    return flaw && describeFlaw(displayPath(path), flaw);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#worker?.close();
  }

  async #askFormat(input: Content): Promise<Flaw | undefined> {
    return this.problem.modules.format ? (await this.modules()).validate(asText(input)) : undefined;
  }

  async #ask(validator: Referee, input: Content, args: string[]): Promise<string | undefined> {
    const program = await this.program(validator, 'the validator');
    const facts = await this.builder.pool.run(this.launchOf(program), {
      stdin: input,
      args: [...(validator.args ?? []), ...args],
    });
    discard(facts.stdout);
    const { ending, stderr } = facts;
    // A failed assertion is how many validators say no.
    const code =
      ending.kind === 'exited'
        ? ending.code
        : ending.kind === 'signalled' && ending.signal === 'SIGABRT'
          ? 1
          : undefined;
    if (code === undefined || (code === 0 ? ruleStrictly(facts, this.limits) : OWN_MISTAKE.test(stderr)))
      throw this.faultOf(program, 'the validator', facts);
    const isValid = PROTOCOLS[validator.protocol === 'kattis' ? 'kattis' : 'testlib'].isValidInput(code);
    if (isValid === undefined)
      throw new JudgeFault(
        'problem-code',
        `the validator ${basename(validator.path)} exited with status ${code}, ${code === 0 ? 'not 42 or 43' : 'as in the Kattis protocol: set "protocol": "kattis"'}`,
      );
    return isValid
      ? undefined
      : `${basename(validator.path)}: ${program.restoreNames(stderr).trim().split('\n').at(-1) || `exited with status ${code}`}`;
  }

  async #runToSuccess(ref: SourceRef, role: string, run: Run): Promise<Facts> {
    const program = await this.program(ref, role);
    const facts = await this.builder.pool.run(program.launch(this.limits), run);
    if (!ruleStrictly(facts, this.limits)) return facts;
    discard(facts.stdout);
    throw this.faultOf(program, role, facts, run.args?.length ? ` with the arguments ${run.args.join(' ')}` : '');
  }

  /** Puts a failed run of one of the problem's programs in words. */
  faultOf(program: Program, role: string, facts: Facts, circumstance = ''): JudgeFault {
    const cause = ruleStrictly(facts, this.limits, program.source.language)?.message;
    const stderr = program.restoreNames(facts.stderr).trimEnd().split('\n').slice(-8).join('\n');
    return new JudgeFault(
      'problem-code',
      `${role} ${program.source.name} failed${circumstance}: ${cause}\n${stderr}`.trimEnd(),
    );
  }
}

export function describeFlaw(place: string, { line, message }: Flaw): string {
  return `${place}${line ? ` line ${line}` : ''}: ${message}`;
}

export function asText(content: Content): Text {
  return Buffer.isBuffer(content) ? content.toString() : { path: content.path };
}
