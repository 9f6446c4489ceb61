import { randomUUID } from 'node:crypto';
import { bytesOf, type Content, discard } from '../../base/content.ts';
import { JudgeFault } from '../../base/errors.ts';
import { displayPath } from '../../base/files.ts';
import { mapConcurrently } from '../../base/lanes.ts';
import { removeQuietly } from '../../base/temporary.ts';
import { plural } from '../../base/units.ts';
import { type LoadedCase, loadCase } from '../../problem/case-files.ts';
import { generateCases } from '../../problem/generated-cases.ts';
import { describeFlaw, type Jury } from '../../problem/jury.ts';
import { checkOutput } from '../../problem/refereeing.ts';
import type { Suite } from '../../problem/suite.ts';
import { changedCases, hashesPath, readHashes, writeHashes } from '../../problem/suite-hashes.ts';
import type { TestCase, Trial } from '../../problem/types.ts';
import type { stressCalls } from '../../stress/calls.ts';
import type { Check } from './result.ts';

/** Undefined where a check does not apply to the problem. */
type Finding = Omit<Check, 'name'> | undefined;

const BRUTE_FORCE_BYTES = 400;
const BRUTE_FORCE_DRAWS = { inProcess: 500, program: 40 };
const BRUTE_FORCE_SIZE = 6;

export async function checkInputs(jury: Jury, { cases }: Suite): Promise<Finding> {
  if (!jury.problem.modules.format && jury.problem.validators.length === 0)
    return { status: 'skipped', message: 'there is no format or validator' };
  const flaws = await flawsIn(jury, cases, async (test, { input }) => {
    const flaw = await jury.validate(input, test.validatorArgs);
    const place = test.needsCleaning ? displayPath(test.inputPath) : test.name;
    return flaw && describeFlaw(place, flaw);
  });
  return conclude(flaws, `${plural(cases.length, 'input')} valid`);
}

/** Stored answers were written down by someone; the reference must agree with them. */
export async function checkAnswers(jury: Jury, { cases }: Suite): Promise<Finding> {
  const stored = cases.filter(({ referenceMs, answerPath }) => referenceMs === undefined && answerPath);
  if (!jury.problem.reference || jury.problem.interactor || stored.length === 0) return undefined;
  const flaws = await flawsIn(jury, stored, async ({ name }, trial) => {
    const difference = await differenceOf(jury, trial, (await jury.solve(trial.input)).answer);
    return difference && `the reference fails ${name}: ${difference}`;
  });
  return conclude(flaws, `the reference agrees with ${plural(stored.length, 'stored answer')}`);
}

export async function checkDeterminism(jury: Jury, { hashes }: Suite): Promise<Finding> {
  if (Object.keys(hashes).length === 0) return undefined;
  const again = await generateCases(jury, { afresh: randomUUID() });
  removeQuietly(again.folder);
  const flaws = changedCases(hashes, again.hashes).map(
    (name) => `${name} came out differently the second time: use only the seed for chance`,
  );
  return conclude(flaws, `${plural(Object.keys(hashes).length, 'case')} generated twice alike`);
}

export async function checkHashes(jury: Jury, { hashes }: Suite, update = false): Promise<Finding> {
  const path = hashesPath(jury.problem);
  if (!path || Object.keys(hashes).length === 0) return undefined;
  if (update) {
    writeHashes(path, hashes);
    return { status: 'passed', message: `written to ${displayPath(path)}` };
  }
  const committed = readHashes(jury.problem);
  if (!committed) return { status: 'skipped', message: 'none are recorded yet: --update records them' };
  const flaws = changedCases(committed, hashes).map(
    (name) => `${name} is not as in ${displayPath(path)}: if that is meant, pass --update`,
  );
  return conclude(flaws, `as in ${displayPath(path)}`);
}

export async function checkBruteForce(jury: Jury, { cases }: Suite): Promise<Finding> {
  const { brute, reference, interactor, modules } = jury.problem;
  if (!brute || !reference || interactor) return undefined;
  const inputs: Buffer[] = [];
  for (const test of cases) {
    const { input, release } = await loadCase(test);
    if (Buffer.isBuffer(input) && input.length <= BRUTE_FORCE_BYTES) inputs.push(input);
    release();
  }
  if (modules.format) {
    const draws = await jury.modules<typeof stressCalls>();
    const { minSize } = await (await jury.modules()).describe();
    const handle = await draws.openDraws({ seed: 'verify', maxSize: Math.max(minSize, BRUTE_FORCE_SIZE) });
    const drawn = await draws.draw(
      handle,
      modules.brute && modules.reference ? BRUTE_FORCE_DRAWS.inProcess : BRUTE_FORCE_DRAWS.program,
    );
    inputs.push(...(drawn?.inputs ?? []).map((input) => Buffer.from(input)));
  }
  const flaws = await mapConcurrently(
    inputs.toSorted((a, b) => a.length - b.length),
    jury.builder.pool.jobs,
    async (input) => {
      const answer = bytesOf((await jury.solve(input, 'brute')).answer);
      const difference = await differenceOf(jury, { input, answer }, (await jury.solve(input)).answer);
      return difference ? [`the reference differs from it on ${JSON.stringify(input.toString())}: ${difference}`] : [];
    },
  );
  return conclude(flaws.flat(), `agrees with the reference on ${plural(inputs.length, 'small input')}`);
}

async function differenceOf(jury: Jury, trial: Trial, output: Content): Promise<string | undefined> {
  const { verdict, message } = await checkOutput(jury, trial, output);
  discard(output);
  if (verdict === 'JE') throw new JudgeFault('problem-code', message);
  return verdict === 'AC' ? undefined : message;
}

async function flawsIn(
  jury: Jury,
  cases: TestCase[],
  look: (test: TestCase, trial: LoadedCase) => Promise<string | undefined>,
): Promise<string[]> {
  const flaws = await mapConcurrently(cases, jury.builder.pool.jobs, async (test) => {
    const trial = await loadCase(test);
    return look(test, trial).finally(trial.release);
  });
  return flaws.filter((flaw) => flaw !== undefined);
}

function conclude([first, ...others]: string[], success: string): Finding {
  if (first === undefined) return { status: 'passed', message: success };
  return { status: 'failed', message: others.length > 0 ? `${first} (and ${others.length} more)` : first };
}
