import { describe, expect, test } from 'vitest';
import { judgeScript, sh, wrongOn } from '../refereeing/programs.ts';
import { folderWith, json } from '../support/cli.ts';
import { read } from './packages.ts';

const XML = `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="echo">
  <names><name language="english" value="Echo &amp; more"/></names>
  <judging input-file="" output-file="" run-count="1">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>67108864</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="a" points="0"/>
        <test method="generated" cmd="gen 2" group="a" points="40"/>
        <test method="generated" cmd="gen 3" group="b" points="10"/>
        <test method="generated" cmd="gen 4" group="b" points="50"/>
      </tests>
      <groups>
        <group name="a" points-policy="complete-group"/>
        <group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <files><resources/><executables><executable><source path="files/gen.sh"/></executable></executables></files>
  <assets>
    <checker type="testlib"><source path="files/check.sh"/><testset><tests/></testset></checker>
    <validators><validator><source path="files/valid.sh"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.sh"/></solution>
      <solution tag="time-limit-exceeded-or-accepted"><source path="solutions/slow.sh"/></solution>
      <solution tag="wrong-answer"><source path="solutions/old.ml"/></solution>
    </solutions>
  </assets>
</problem>`;

const polygon = (from = '', to = '') => ({
  'problem.xml': `\uFEFF${XML.replace(from, to).replaceAll('\n', '\r\n')}`,
  'tests/01': '1\r\n',
  'files/gen.sh': sh('echo $1'),
  'files/check.sh': sh('cmp -s "$2" "$3"'),
  'files/valid.sh': sh('exit 0'),
  'solutions/main.sh': sh('cat'),
  'solutions/slow.sh': sh('cat'),
  'solutions/old.ml': 'begin end.',
});

describe.concurrent('a Polygon package', () => {
  test('runs the tests that it counts but does not list', async () => {
    const files = { ...polygon('<tests>', '<test-count>5</test-count><tests>'), 'tests/05': '5\n' };
    expect((await judgeScript(folderWith(files), '.', wrongOn(5))).failure?.case).toBe('05');
  });

  test.for([
    ['', 30],
    ['points-policy="each-test"', 65],
  ] as const)("gives a group's own points where its tests have none: %s", async ([policy, score]) => {
    const xml = XML.replace(/ points="\d+"/g, '')
      .replace('name="a"', 'name="a" points="30"')
      .replace('points-policy="each-test"', `points="70" ${policy}`);
    const result = await judgeScript(folderWith({ ...polygon(), 'problem.xml': xml }), '.', wrongOn(4));
    expect([result.score, result.maxScore]).toEqual([score, 100]);
  });

  test('gives its limits and solutions', async () => {
    expect(await read(polygon())).toMatchObject({
      id: 'echo',
      title: 'Echo & more',
      limits: { timeMs: 1500, memoryMiB: 64 },
      allowances: false,
      solutions: [{ verdicts: ['AC'] }, { verdicts: ['TLE', 'AC'] }],
      warnings: [expect.stringContaining('solutions/old.ml')],
    });
  });

  test('makes its missing tests and answers, and scores as its export does', async () => {
    const cwd = folderWith(polygon());
    const out = folderWith();
    expect((await json(cwd, ['export', '-p', '.', '--out', out])).exitCode).toBe(0);
    for (const problem of ['.', out]) {
      const results = await Promise.all([0, 2, 3].map((n) => judgeScript(cwd, problem, wrongOn(n))));
      expect(results.map(({ verdict, score }) => `${verdict} ${score}`)).toEqual(['AC 100', 'WA 0', 'WA 90']);
    }
  });

  test.for([
    ['</tests>', '</test>', /problem.xml line 15: /],
    ['>1500<', '>soon<', /time-limit: expected a number, found "soon"/],
    ['run-count="1"', 'run-count="2"', /run-count/],
    ['files/check.sh', '../check.sh', /leads outside/],
    ['>tests/%02d<', '>/tests/%02d<', /leads outside/],
    ['cmd="gen 2"', 'cmd="gen 2" from-file="2"', /several tests at once/],
    ['cmd="gen 2"', '', /tests\/02: the test is missing/],
    [
      '<resources/>',
      '<resources><file path="g.cpp"><assets><asset name="solution"/></assets></file></resources>',
      /graders/,
    ],
  ] as const)('is refused with %s as %s', async ([from, to, message]) => {
    await expect(read(polygon(from, to))).rejects.toThrow(message);
  });
});
