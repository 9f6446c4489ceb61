// The first release (dead069) saved `workspace` and `recorded`. Never record them again: users cannot either.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folderWith, json } from '../support/cli.ts';
import { digestOf, savedWorkspace } from './observe.ts';
import cache from './recorded/cache.json' with { type: 'json' };
import seeds from './recorded/seeds.json' with { type: 'json' };

test.for(['best-gain', 'leaves', 'ledger', 'doubled'])('%s verifies with no --update', async (id) => {
  const workspace = savedWorkspace();
  const hashes = () => readFileSync(join(workspace, 'cases', id, 'hashes.json'), 'utf8');
  const recorded = hashes();
  const { exitCode, problems } = await json(workspace, ['verify', id]);
  expect(problems[0].checks.filter(({ status }) => status === 'failed')).toEqual([]);
  expect(problems[0].checks).toContainEqual(expect.objectContaining({ name: 'hashes', status: 'passed' }));
  expect(exitCode).toBe(0);
  expect(hashes()).toBe(recorded);

  const reference = `reference/${id}/solution.${id === 'doubled' ? 'sh' : 'ts'}`;
  const { verdict, cases, warnings } = await json(workspace, [reference, '-p', id]);
  expect(verdict).toBe('AC');
  expect(cases.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(JSON.parse(recorded).cases)));
  expect(warnings.join('\n')).not.toContain('hashes.json');
});

test.for(Object.entries(seeds.printed))('judge %s prints the same bytes', async ([call, digest]) => {
  const { stdout } = await cli(savedWorkspace(), call.split(' '), { stripFinalNewline: false });
  expect(digestOf(String(stdout))).toBe(digest);
});

test.for(Object.entries(seeds.written))('judge %s writes the same inputs', async ([call, digests]) => {
  const workspace = savedWorkspace();
  expect(await cli(workspace, [...call.split(' '), '--out', 'made'])).toMatchObject({ exitCode: 0 });
  const digestOfFile = (name: string) => [name, digestOf(readFileSync(join(workspace, 'made', name)))];
  expect(Object.fromEntries(Object.keys(digests).map(digestOfFile))).toEqual(digests);
});

test('its cache, with builds, a suite and graded results, opens and stays whole', async () => {
  const files = Object.entries(cache);
  const folder = folderWith(Object.fromEntries(files.map(([name, { text }]) => [name, text])));
  for (const [name, { mode }] of files) chmodSync(join(folder, name), mode);
  const env = { JUDGE_CACHE_DIR: folder };
  expect(await json(savedWorkspace(), ['grade', 'class', '-p', 'doubled'], { env })).toMatchObject({
    exitCode: 0,
    submissions: [
      { contestant: 'ann', verdict: 'AC', score: 100 },
      { contestant: 'bob', verdict: 'WA', score: 30 },
    ],
  });
  // A failure may have been the judge's fault, so that one is judged again.
  for (const [name, { text }] of files.filter(([, { text }]) => !text.includes('"WA"')))
    expect(readFileSync(join(folder, name), 'utf8'), name).toBe(text);
});
