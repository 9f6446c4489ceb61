import { formatMs } from '../../src/base/units.ts';
import { folderWith, inTurns, judgeJson, type Row } from '../kit.ts';

const CASES = 1000;
const TARGET_MS = 500;
const ROUNDS = 5;

const FORMATS: Record<string, { filesFor(count: number): Record<string, string>; firstCase: string }> = {
  ICPC: { filesFor: icpc, firstCase: 'secret/1' },
  Polygon: { filesFor: polygon, firstCase: '01' },
};

/** Both sides run one case, so the difference is the reading of the other cases and of the package's description. */
export default async function* packageReading(): AsyncGenerator<Row> {
  const cwd = folderWith({ 'echo.sh': '#!/bin/sh\ncat\n', 'plain/1.in': '1\n', 'plain/1.out': '1\n' });
  const judging = (args: string[]) => async (): Promise<number> => (await judgeJson(['echo.sh', ...args], { cwd })).ms;
  for (const [name, { filesFor, firstCase }] of Object.entries(FORMATS)) {
    const withPackage = judging(['-p', folderWith(filesFor(CASES)), '--case', firstCase]);
    await withPackage();
    const [big = 0, small = 0] = await inTurns(ROUNDS, withPackage, judging(['--cases', 'plain']));
    yield {
      what: `Reading a package of 1,000 cases (${name})`,
      measured: `adds ${formatMs(big - small)} (${formatMs(big)}, against ${formatMs(small)} for a folder of one case)`,
      target: `under ${formatMs(TARGET_MS)}`,
      met: big - small < TARGET_MS,
    };
  }
}

function icpc(count: number): Record<string, string> {
  return {
    'problem.yaml': 'problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n',
    ...caseFiles(count, (number) => [`data/secret/${number}.in`, `data/secret/${number}.ans`]),
  };
}

function polygon(count: number): Record<string, string> {
  const testset = `<time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
    <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
    <tests>${'<test method="manual"/>\n'.repeat(count)}</tests>`;
  return {
    'problem.xml': `<problem><judging><testset name="tests">${testset}</testset></judging></problem>`,
    ...caseFiles(count, (number) => [`tests/${number}`, `tests/${number}.a`]),
  };
}

function caseFiles(count: number, namesOf: (number: number) => string[]): Record<string, string> {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  return Object.fromEntries(numbers.flatMap((number) => namesOf(number).map((name) => [name, `${number}\n`])));
}
