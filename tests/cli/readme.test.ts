import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, json, ROOT } from '../support/cli.ts';

const README = readFileSync(join(ROOT, 'README.md'), 'utf8');
const EXAMPLE = join(ROOT, 'docs/example');
const commandOf = (job) => new RegExp(`^\\$ judge (${job} .*)\\n(.*)`, 'm').exec(README);

test('the example is learned as the README shows', async () => {
  const [, command, shown] = commandOf('learn');
  expect((await cli(EXAMPLE, command.split(' '))).stdout.split('\n')[0]).toBe(shown);
});

test('its mistake is found and shrunk', async () => {
  const { counterexample } = await json(EXAMPLE, [...commandOf('stress')[1].split(' '), '--for', '100s']);
  expect(counterexample).toMatchObject({ basis: 'validated', input: expect.stringMatching(/^3\n/) });
});
