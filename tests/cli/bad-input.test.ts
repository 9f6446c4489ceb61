import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands/index.ts';
import { ADDITION, cli, folderWith, json } from '../support/cli.ts';

const FILES = {
  ...ADDITION,
  'a.sh': 'echo 3',
  'empty.py': ' \n',
  'a.xyz': 'text',
  'a.exe': 'MZ\0\0\x01',
  'a.kt': 'fun main() {}',
  'lone/1.in': '1',
  'broken.json': '{ "version": ',
  'no-kotlin.json': '{ "languages": { "kotlin": { "command": "no-such-kotlinc" } } }',
};

test.for([
  ['none.cpp', 'none.cpp: no such file'],
  ['t', 't holds no source'],
  ['empty.py', 'empty.py is empty'],
  ['a.xyz', 'no language has the extension .xyz'],
  ['a.exe', 'not an executable for this system'],
  ['a.sh --lang pyton', 'unknown language "pyton" (did you mean "python"?)'],
  ['a.sh -p break-the-wal', '(did you mean "break-the-wall"?)'],
  ['a.sh --time-limt 2', 'unknown flag --time-limt (did you mean "--time-limit"?)'],
  ['a.sh --time-limit soon', '--time-limit needs a time such as 2s or 500ms, not "soon"'],
  ['a.sh --jobs 0', '--jobs needs a whole number'],
  ['a.sh --compare float', 'unknown comparison "float"'],
  ['a.sh --cases', '--cases needs a value'],
  ['a.sh b.sh', 'unexpected argument "b.sh"'],
  ['stress', 'FILE is missing'],
  ['stres a.sh', '(did you mean "stress"?)'],
  ['a.kt --cases t --config no-kotlin.json', 'install no-such-kotlinc, or set languages.kotlin in judge.config.json'],
  ['a.sh --config broken.json', 'broken.json line 1, column 14'],
  ['a.sh --config none.json', 'cannot read none.json'],
  ['grade a.sh --cases lone', 'lone/1.in has no answer file'],
  ['a.sh --cases none', 'none: no such folder'],
  ['a.sh --cases t --case 9', 'no case is named "9"'],
  ['run a.sh none.txt', 'none.txt: no such file'],
  ['run a.sh t/1.in extra', 'unexpected argument "extra"'],
  ['completion fish', 'name bash or zsh'],
  ['listen --template none.cpp', 'the template none.cpp is not a file'],
  ['gen -p 2206 --generator mase', '(did you mean "maze"?)'],
  ['gen -p 2206 --count 2', 'name a folder for them with --out'],
  ['new ../up', "cannot be a problem's name"],
] as const)('judge %s', async ([line, message]) => {
  const { stdout, stderr, exitCode } = await cli(folderWith(FILES), line.split(' '));
  expect({ stdout, stderr, exitCode }).toEqual({
    stdout: '',
    stderr: expect.stringMatching(/^error: [^\n]*$/),
    exitCode: 2,
  });
  expect(stderr).toContain(message);
});

test('under --json an error is the one object', async () => {
  const error = { code: 'missing-file', message: 'none.cpp: no such file' };
  expect(await json(folderWith(), ['none.cpp'])).toEqual({ schemaVersion: 1, error, exitCode: 2 });
});

test.for(COMMANDS.map(({ name }) => name))('judge %s --help has its flags and examples', async (name) => {
  const { stdout, exitCode } = await cli(folderWith(), [name, '--help'].filter(Boolean));
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    new RegExp(`^Usage: judge ${name}[\\s\\S]*--json[\\s\\S]*Examples:\\n  # .*\\n  judge ${name}`),
  );
});
