import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { beforeAll, expect, test } from 'vitest';
import { cli, folderWith } from '../support/cli.ts';
import { RIGHT, sums } from './fixtures.ts';

let [terminal, csv, xml] = ['', '', ''];

beforeAll(async () => {
  const folder = folderWith({
    ...sums(),
    's/학생1/a.sh': RIGHT,
    's/학생1/earlier.sh': 'echo 0',
    's/=1+1/a.sh': `printf '<b>&"\\033[2J\\n'`,
    's/a;@b\n"c\x1b/a.sh': 'echo 1',
  });
  terminal = String(
    (await cli(folder, ['grade', 's', '--cases', 't', '--csv', 'out/a.csv', '--junit', 'out/a.xml'])).stdout,
  );
  csv = readFileSync(join(folder, 'out/a.csv'), 'utf8');
  xml = readFileSync(join(folder, 'out/a.xml'), 'utf8');
});

test("the table counts each contestant's best, lines up Hangul and passes no escape", () => {
  const [heading = '', first = ''] = terminal.split('\n');
  expect(first).toMatch(/^학생1 +1 +100 +AC/);
  expect(first.indexOf('AC') + 2).toBe(heading.lastIndexOf('t'));
  expect(terminal).not.toContain('\x1b');
});

test('the CSV has a BOM and no cell that starts a formula', () => {
  expect(csv).toMatch(/^\uFEFFcontestant,problem,verdict,score,.*\r\n'=1\+1,t,WA,0,/);
  expect(csv).toContain('\r\n학생1,t,AC,100,100,2,2,');
  expect(csv).not.toMatch(/[,;\n]"?[=+@]/);
});

test('the JUnit file is well formed, whatever the names and outputs', () => {
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(xml).not.toContain('\x1b');
  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml);
  expect(testsuites).toMatchObject({ tests: '4', failures: '3', errors: '0', testsuite: { name: 't' } });
  expect(testsuites.testsuite.testcase[0].failure).toMatchObject({
    type: 'WA',
    message: expect.stringContaining('<b>&'),
  });
});
