import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folderWith, json } from '../support/cli.ts';

const MESSAGE = {
  name: 'A. 두 수의 합',
  url: 'https://example.com/1',
  timeLimit: 1500,
  memoryLimit: 64,
  tests: [{ input: '1 2\n', output: '3\n' }],
};

test('listen saves each problem once, inside the workspace, and overwrites nothing', async () => {
  const outer = folderWith({ 'work/a.sh': 'echo 3', 'work/cases/taken/sample-1.in': 'mine' });
  const folder = join(outer, 'work');
  const listener = cli(folder, ['listen', '--port', '0', '--json']);
  const port = await new Promise((resolve) =>
    listener.stderr?.once('data', (line) => resolve(/127\.0\.0\.1:(\d+)/.exec(String(line))?.[1])),
  );
  const post = async (body: unknown, headers = {}) =>
    (
      await fetch(`http://127.0.0.1:${port}/`, {
        method: 'POST',
        headers,
        body: typeof body === 'string' ? body : JSON.stringify(body),
      })
    ).status;

  const names = [MESSAGE.name, MESSAGE.name, '../../up', 'Taken', '///', 'constructor'];
  expect(await Promise.all(names.map((name) => post({ ...MESSAGE, name })))).toEqual(names.map(() => 200));
  expect([
    await post('{'),
    await post({ name: 'x' }),
    await post({ ...MESSAGE, name: 'page' }, { origin: 'https://example.com' }),
  ]).toEqual([400, 400, 400]);
  expect(await json(folder, ['listen', '--port', String(port)])).toMatchObject({
    exitCode: 2,
    error: { code: 'bad-port' },
  });
  listener.kill('SIGINT');
  expect(JSON.parse(String((await listener).stdout)).received).toHaveLength(names.length);

  expect(readdirSync(outer)).toEqual(['work']);
  expect(readdirSync(join(folder, 'cases')).sort()).toEqual([
    'a-두-수의-합',
    'constructor-2',
    'problem',
    'taken',
    'taken-2',
    'up',
  ]);
  expect(readFileSync(join(folder, 'cases/taken/sample-1.in'), 'utf8')).toBe('mine');
  expect(await json(folder, ['a.sh', '-p', 'a-두-수의-합'])).toMatchObject({
    verdict: 'AC',
    limits: { timeMs: 1500, memoryMiB: 64 },
  });
});
