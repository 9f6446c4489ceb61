import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Content, discard, EMPTY, headOf, sizeOf } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import { statOf } from '../base/files.ts';
import { removeQuietly, temporaryFolder } from '../base/temporary.ts';
import { compareOutputs } from '../check/compare.ts';
import type { Outcome } from '../check/outcome.ts';
import { CRASH_REPORT, INTERACTOR_OUTPUT, MISSING_REPLY, PROTOCOLS, type Protocol } from '../check/protocols.ts';
import type { Program } from '../language/types.ts';
import type { Facts, Interaction, InteractOptions, Launch, Limits, Runner } from '../run/types.ts';
import { ruleOnRun, ruleStrictly } from '../run/verdict.ts';
import type { ProblemPrograms } from './programs.ts';
import type { ReadyCase, Referee } from './types.ts';

type OnRunner = (task: (runner: Runner) => Promise<Interaction>) => Promise<Interaction>;

interface Talk extends Interaction {
  outcome: Outcome;
  /** What the interactor wrote for the checker. */
  output: Buffer;
}

const MESSAGE_BYTES = 2000;
const ENDED_EARLY: Outcome = { verdict: 'WA', message: 'the program ended before the interactor was done' };

/** Checks an output with the problem's checker, or else its comparison. A checker that fails gives JE. */
export async function checkOutput(programs: ProblemPrograms, test: ReadyCase, output: Content): Promise<Outcome> {
  const { checker, comparison } = programs.problem;
  if (!checker) return compareOutputs(test.answer, output, test.comparison ?? comparison);
  if (checker.protocol === 'function')
    return programs.callChecker({ input: test.input, output, answer: test.answer }).catch(faultAsOutcome);
  const program = await programs.build(checker, 'the checker');
  const protocol = protocolOf(checker);
  const run = protocol.checker({ input: test.input, answer: test.answer, output }, argsOf(checker, test));
  const keepIn = checker.protocol === 'kattis' ? temporaryFolder('feedback') : undefined;
  try {
    const facts = await programs.run(programs.launchOf(program), { ...run, keepIn });
    discard(facts.stdout);
    return readReply(programs, program, 'the checker', checker, facts, test, keepIn);
  } finally {
    if (keepIn) removeQuietly(keepIn);
  }
}

/** Runs a submission against the problem's interactor, and says what the interactor, then any checker, made of it. */
export async function interact(
  programs: ProblemPrograms,
  interactor: Referee,
  launch: Launch,
  test: ReadyCase,
  onRunner: OnRunner,
  signal?: AbortSignal,
): Promise<Talk> {
  const talk = await talkWith(programs, interactor, launch, test, onRunner, { signal });
  if (talk.outcome.verdict !== 'AC' || !programs.problem.checker || ruleOnRun(talk.submission, launch.limits))
    return talk;
  try {
    const answer = await answerOfTalk(programs, test);
    return { ...talk, outcome: await checkOutput(programs, { ...test, answer }, talk.output) };
  } catch (error) {
    return { ...talk, outcome: faultAsOutcome(error) };
  }
}

/** A checker compares the interactor's output with an answer. Where there is none, a talk with the reference makes it. */
export async function answerOfTalk(programs: ProblemPrograms, test: ReadyCase): Promise<Content> {
  const { interactor, checker, reference } = programs.problem;
  if (!interactor || !checker || !reference || sizeOf(test.answer) > 0) return test.answer;
  const program = await programs.build(reference, 'the reference');
  const onRunner: OnRunner = (task) => programs.onRunner(task);
  const { outcome, submission, output } = await talkWith(
    programs,
    interactor,
    programs.launchOf(program),
    test,
    onRunner,
  );
  if (outcome.verdict !== 'AC')
    throw new JudgeFault('problem-code', `the reference ${program.source.name} fails: ${outcome.message}`);
  if (ruleStrictly(submission, programs.limits)) throw programs.faultOf(program, 'the reference', submission);
  return output;
}

async function talkWith(
  programs: ProblemPrograms,
  interactor: Referee,
  launch: Launch,
  test: ReadyCase,
  onRunner: OnRunner,
  options: InteractOptions = {},
): Promise<Talk> {
  const program = await programs.build(interactor, 'the interactor');
  const protocol = protocolOf(interactor);
  const keepIn = temporaryFolder('feedback');
  try {
    const run = {
      ...protocol.interactor({ input: test.input, answer: test.answer }, argsOf(interactor, test)),
      keepIn,
    };
    const submission = { launch: { ...launch, localFiles: undefined }, run: { stdin: EMPTY } };
    const talk = await onRunner((runner) =>
      runner.interact(submission, { launch: programs.launchOf(program), run }, protocol.acceptCode, options),
    );
    const reply = readReply(programs, program, 'the interactor', interactor, talk.interactor, test, keepIn);
    const diedLast =
      !talk.interactorFirst &&
      hasCrashed(talk.interactor, programs.limits) &&
      MISSING_REPLY.test(talk.interactor.stderr);
    const wasCutShort =
      reply.share && talk.submission.ending.kind === 'stopped' && talk.submission.ending.reason === 'peer';
    // A second talk tells whether it died for want of a reply, and whether a program that earned points ends well.
    if ((diedLast || wasCutShort) && !options.isPatient)
      return await talkWith(programs, interactor, launch, test, onRunner, { ...options, isPatient: true });
    const path = join(keepIn, INTERACTOR_OUTPUT);
    const output = programs.problem.checker && statOf(path)?.isFile() ? readFileSync(path) : EMPTY;
    return { ...talk, outcome: diedLast ? ENDED_EARLY : reply, output };
  } finally {
    removeQuietly(keepIn);
  }
}

function protocolOf({ protocol }: Referee): Protocol {
  return PROTOCOLS[protocol === 'kattis' ? 'kattis' : 'testlib'];
}

function argsOf(referee: Referee, test: ReadyCase): string[] {
  return [...(referee.args ?? []), ...(test.checkerArgs ?? [])];
}

function readReply(
  programs: ProblemPrograms,
  program: Program,
  role: string,
  referee: Referee,
  facts: Facts,
  test: ReadyCase,
  kept?: string,
): Outcome {
  const { ending, stderr } = facts;
  if (ending.kind !== 'exited' || hasCrashed(facts, programs.limits))
    return faultAsOutcome(programs.faultOf(program, role, facts));
  const feedback = (name: string): string | undefined =>
    kept && statOf(join(kept, name))?.isFile()
      ? headOf({ path: join(kept, name) }, MESSAGE_BYTES).toString()
      : undefined;
  const { isUnscored } = referee;
  const outcome = protocolOf(referee).read({ code: ending.code, stderr, feedback, worth: test.points, isUnscored });
  const message = outcome.message.slice(0, MESSAGE_BYTES);
  if (outcome.verdict === 'JE') return { verdict: 'JE', message: `${role} ${program.source.name} ${message}` };
  return { ...outcome, message: message || (outcome.verdict === 'AC' ? '' : `rejected by ${role}`) };
}

function hasCrashed(facts: Facts, limits: Limits): boolean {
  const { ending, stderr } = facts;
  if (ending.kind !== 'exited') return true;
  return ending.code === 0 ? ruleStrictly(facts, limits) !== undefined : ending.code <= 2 && CRASH_REPORT.test(stderr);
}

function faultAsOutcome(error: unknown): Outcome {
  if (error instanceof JudgeFault) return { verdict: 'JE', message: error.message };
  throw error;
}
