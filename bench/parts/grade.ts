import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { packagePath } from '../../src/base/installation.ts';
import { formatMs } from '../../src/base/units.ts';
import type { GradeResult } from '../../src/grade/result.ts';
import { folderWith, inTurns, type Row, type Timed, timed, WATCHED_JUDGE } from '../kit.ts';

const CLASS_SIZE = 200;
const [FEW, MANY] = [200, 2000];
const HEADER_SAMPLE = 8;
/** "Flat" allows this much for noise. */
const FLAT = 1.25;

const ADDITIONS = Object.fromEntries(
  [1, 2, 3, 4, 5].flatMap((n) => [
    [`t/${n}.in`, `${n} ${n}\n`],
    [`t/${n}.out`, `${2 * n}\n`],
  ]),
);

interface Measured extends Timed {
  reused: number;
}

export default async function* grading(): AsyncGenerator<Row> {
  yield* precompiledHeader();
  yield* wholeClass();
  yield* scaling();
}

/** A macro before the include is what makes the judge compile the header afresh. */
async function* precompiledHeader(): AsyncGenerator<Row> {
  const body = '#include <bits/stdc++.h>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }\n';
  const batch = (count: number, first: string): Promise<Measured> =>
    measure(
      classOf(count, (n) => ['a.cpp', `// ${count} ${n}\n${first}${body}`]),
      '--cases',
      't',
    );
  await batch(2, '');
  const [plain, quick] = [await batch(HEADER_SAMPLE, '#define PLAIN\n'), await batch(HEADER_SAMPLE, '')];
  const each = ({ childrenMs }: Measured): string => formatMs(childrenMs / HEADER_SAMPLE);
  yield {
    what: 'a submission with bits/stdc++.h, precompiled',
    measured: `${(plain.childrenMs / quick.childrenMs).toFixed(1)} times as fast (${each(quick)} / ${each(plain)} of CPU time)`,
  };
}

async function* wholeClass(): AsyncGenerator<Row> {
  const read = (name: string): string => readFileSync(packagePath('reference/range-sum-2d', name), 'utf8');
  const [cpp, python] = [read('accepted.cpp'), read('accepted.py')];
  const submission = (n: number): [string, string] =>
    n % 10 === 9 ? ['2167.py', `${python}# ${n}\n`] : ['2167.cpp', `#include <bits/stdc++.h>\n${cpp}// ${n}\n`];
  await measure(classOf(1, () => ['2167.py', python]));
  const folder = classOf(CLASS_SIZE, submission);
  const { ms, childrenMs } = await measure(folder);
  const busy = childrenMs / (ms * availableParallelism());
  yield {
    what: `${CLASS_SIZE} distinct submissions to range-sum-2d, nine in ten C++ and the rest Python`,
    measured: `${formatMs(ms)}, cores ${Math.round(100 * busy)}% busy with builds and runs`,
    target: 'at least 85%',
    met: busy >= 0.85,
  };
  const [againMs = 0] = await inTurns(3, async () => {
    const again = await measure(folder);
    if (again.reused !== CLASS_SIZE) throw new Error(`only ${again.reused} results were reused`);
    return again.ms;
  });
  yield { what: 'the same again, unchanged', measured: formatMs(againMs), target: 'under 1 s', met: againMs < 1000 };
}

/** Tiny scripts, so that the judge's own cost is most of what is measured. */
async function* scaling(): AsyncGenerator<Row> {
  const batch = (count: number): Promise<Measured> =>
    measure(
      classOf(count, (n) => ['a.sh', `read a b; echo $((a + b)) # ${count} ${n}\n`]),
      '--cases',
      't',
    );
  const [few, many] = [await batch(FEW), await batch(MANY)];
  const target = `at most ${FLAT} times`;
  yield {
    what: `time per submission at ${MANY} and at ${FEW}`,
    measured: `${formatMs(many.ms / MANY)} / ${formatMs(few.ms / FEW)}`,
    target,
    met: many.ms / MANY <= (FLAT * few.ms) / FEW,
  };
  yield {
    what: `the judge's peak memory at ${MANY} and at ${FEW}`,
    measured: `${many.peakMiB.toFixed(0)} MiB / ${few.peakMiB.toFixed(0)} MiB`,
    target,
    met: many.peakMiB <= FLAT * few.peakMiB,
  };
}

function classOf(count: number, submission: (n: number) => [name: string, text: string]): string {
  const files = Array.from({ length: count }, (_, n) => {
    const [name, text] = submission(n);
    return [`class/student-${n}/${name}`, text];
  });
  return folderWith({ ...ADDITIONS, ...Object.fromEntries(files) });
}

async function measure(cwd: string, ...flags: string[]): Promise<Measured> {
  const run = await timed([...WATCHED_JUDGE, 'grade', 'class', ...flags, '--json'], { cwd });
  const { submissions, skipped } = JSON.parse(run.stdout) as GradeResult;
  const odd = skipped[0] ?? submissions.find(({ verdict }) => verdict !== 'AC');
  if (odd) throw new Error(`a submission was not accepted: ${JSON.stringify(odd)}`);
  return { ...run, reused: submissions.filter((row) => row.reused).length };
}
