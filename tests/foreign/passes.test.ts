import { describe, expect, test } from 'vitest';
import { judgeScript, sh } from '../refereeing/programs.ts';
import { folderWith } from '../support/cli.ts';
import { icpc, NEW_FORMAT } from './packages.ts';

/** Wants `encode N` turned into a code, and `decode CODE` back into N. It remembers N in its feedback folder. */
const VALIDATOR = `read mode value < "$1"; echo $mode $value; read reply
[ $mode = decode ] && { [ "$reply" = "$(cat "$3kept")" ] && exit 42; echo "decoded $reply" > "$3judgemessage.txt"; exit 43; }
echo $value > "$3kept"; echo decode $reply > "$3nextpass.in"; exit 42`;
const coder = (decoding: string) => `read mode n; case $mode in encode) echo $((n + 7));; *) ${decoding};; esac`;

const multiPass = (type: string, validator = VALIDATOR) =>
  folderWith(
    icpc(
      {
        'problem.yaml': `${NEW_FORMAT}type: ${type}`,
        'output_validator/v.sh': sh(validator),
        'data/secret/1.in': 'encode 5\n',
      },
      { 'secret/1': 5 },
    ),
  );

describe.concurrent.for(['multi-pass', 'multi-pass interactive'])('a problem of the type %s', (type) => {
  test.for([
    ['echo $((n - 7))', 'AC', ''],
    ['echo $n', 'WA', 'pass 2: decoded 12'],
    ['echo $((n - 7)); exit 1', 'RE', 'pass 2: exited with status 1, not 0'],
  ] as const)('judges the second pass, which does %s', async ([decoding, verdict, message]) => {
    expect((await judgeScript(multiPass(type), '.', coder(decoding))).cases).toMatchObject([{ verdict, message }]);
  });

  test('lets a program keep nothing between passes', async () => {
    const cheat = 'read mode n; [ $mode = encode ] && echo $n > note; cat note 2> /dev/null || echo lost';
    expect((await judgeScript(multiPass(type), '.', cheat)).cases[0]?.message).toBe('pass 2: decoded lost');
  });

  test.for([
    [42, 'more than the 2 passes'],
    [43, 'and yet rejected'],
  ] as const)('is JE if its validator always asks for a pass and exits with %i', async ([code, message]) => {
    const { cases } = await judgeScript(multiPass(type, `echo > "$3nextpass.in"; exit ${code}`), '.', 'true');
    expect(cases).toMatchObject([{ verdict: 'JE', message: expect.stringContaining(message) }]);
  });
});

test('a second pass in a problem of one pass is JE, not an AC after the first', async () => {
  expect((await judgeScript(multiPass('pass-fail'), '.', coder('echo no'))).verdict).toBe('JE');
});
