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
import { asText, type Jury } from './jury.ts';
import type { Referee, Trial } from './types.ts';

type OnRunner = (task: (runner: Runner) => Promise<Interaction>) => Promise<Interaction>;

interface Talk extends Interaction {
  outcome: Outcome;
  /** What the interactor wrote for the checker. */
  output: Buffer;
}

const MESSAGE_BYTES = 2000;
const ENDED_EARLY: Outcome = { verdict: 'WA', message: 'the program ended before the interactor was done' };

/** Checks an output with the problem's checker, or else its comparison. A checker that fails gives JE. */
export async function checkOutput(jury: Jury, trial: Trial, output: Content): Promise<Outcome> {
  const { checker, comparison } = jury.problem;
  if (!checker) return compareOutputs(trial.answer, output, trial.comparison ?? comparison);
  if (checker.protocol === 'function') {
    const modules = await jury.modules();
    return modules.check(asText(trial.input), asText(output), asText(trial.answer)).catch(faultAsOutcome);
  }
  const program = await jury.program(checker, 'the checker');
  const protocol = protocolOf(checker);
  const run = protocol.checker({ input: trial.input, answer: trial.answer, output }, argsOf(checker, trial));
  const keepIn = checker.protocol === 'kattis' ? temporaryFolder('feedback') : undefined;
  try {
    const facts = await jury.builder.pool.run(jury.launchOf(program), { ...run, keepIn });
    discard(facts.stdout);
    return readReply(jury, program, 'the checker', checker, facts, trial, keepIn);
  } finally {
    if (keepIn) removeQuietly(keepIn);
  }
}

/** Runs a submission against the problem's interactor, and says what the interactor, then any checker, made of it. */
export async function interact(
  jury: Jury,
  interactor: Referee,
  launch: Launch,
  trial: Trial,
  onRunner: OnRunner,
  signal?: AbortSignal,
): Promise<Talk> {
  const talk = await talkWith(jury, interactor, launch, trial, onRunner, { signal });
  if (talk.outcome.verdict !== 'AC' || !jury.problem.checker || ruleOnRun(talk.submission, launch.limits)) return talk;
  try {
    const answer = await answerOfTalk(jury, trial);
    return { ...talk, outcome: await checkOutput(jury, { ...trial, answer }, talk.output) };
  } catch (error) {
    return { ...talk, outcome: faultAsOutcome(error) };
  }
}

/** A checker compares the interactor's output with an answer. Where there is none, a talk with the reference makes it. */
export async function answerOfTalk(jury: Jury, trial: Trial): Promise<Content> {
  const { interactor, checker, reference } = jury.problem;
  if (!interactor || !checker || !reference || sizeOf(trial.answer) > 0) return trial.answer;
  const program = await jury.program(reference, 'the reference');
  const onRunner: OnRunner = (task) => jury.builder.pool.use(task);
  const { outcome, submission, output } = await talkWith(jury, interactor, jury.launchOf(program), trial, onRunner);
  if (outcome.verdict !== 'AC')
    throw new JudgeFault('problem-code', `the reference ${program.source.name} fails: ${outcome.message}`);
  if (ruleStrictly(submission, jury.limits)) throw jury.faultOf(program, 'the reference', submission);
  return output;
}

async function talkWith(
  jury: Jury,
  interactor: Referee,
  launch: Launch,
  trial: Trial,
  onRunner: OnRunner,
  options: InteractOptions = {},
): Promise<Talk> {
  const program = await jury.program(interactor, 'the interactor');
  const protocol = protocolOf(interactor);
  const keepIn = temporaryFolder('feedback');
  try {
    const run = {
      ...protocol.interactor({ input: trial.input, answer: trial.answer }, argsOf(interactor, trial)),
      keepIn,
    };
    const submission = { launch: { ...launch, inputAliases: [], outputAliases: [] }, run: { stdin: EMPTY } };
    const talk = await onRunner((runner) =>
      runner.interact(submission, { launch: jury.launchOf(program), run }, protocol.acceptCode, options),
    );
    const reply = readReply(jury, program, 'the interactor', interactor, talk.interactor, trial, keepIn);
    const diedLast =
      !talk.interactorFirst && hasCrashed(talk.interactor, jury.limits) && MISSING_REPLY.test(talk.interactor.stderr);
    const wasCutShort =
      reply.share && talk.submission.ending.kind === 'stopped' && talk.submission.ending.reason === 'peer';
    // A second talk tells whether it died for want of a reply, and whether a program that earned points ends well.
    if ((diedLast || wasCutShort) && !options.isPatient)
      return await talkWith(jury, interactor, launch, trial, onRunner, { ...options, isPatient: true });
    const path = join(keepIn, INTERACTOR_OUTPUT);
    const output = jury.problem.checker && statOf(path)?.isFile() ? readFileSync(path) : EMPTY;
    return { ...talk, outcome: diedLast ? ENDED_EARLY : reply, output };
  } finally {
    removeQuietly(keepIn);
  }
}

function protocolOf({ protocol }: Referee): Protocol {
  return PROTOCOLS[protocol === 'kattis' ? 'kattis' : 'testlib'];
}

function argsOf(referee: Referee, trial: Trial): string[] {
  return [...(referee.args ?? []), ...(trial.checkerArgs ?? [])];
}

function readReply(
  jury: Jury,
  program: Program,
  role: string,
  referee: Referee,
  facts: Facts,
  trial: Trial,
  kept?: string,
): Outcome {
  const { ending, stderr } = facts;
  if (ending.kind !== 'exited' || hasCrashed(facts, jury.limits))
    return faultAsOutcome(jury.faultOf(program, role, facts));
  const feedback = (name: string): string | undefined =>
    kept && statOf(join(kept, name))?.isFile()
      ? headOf({ path: join(kept, name) }, MESSAGE_BYTES).toString()
      : undefined;
  const { isUnscored } = referee;
  const outcome = protocolOf(referee).read({ code: ending.code, stderr, feedback, worth: trial.points, isUnscored });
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
