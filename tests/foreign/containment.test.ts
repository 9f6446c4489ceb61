import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgeScript } from '../refereeing/programs.ts';
import { folderWith } from '../support/cli.ts';
import { type ZipEntry, zip } from '../support/zip.ts';
import { entriesOf, icpc, readPath } from './packages.ts';

const archive = (entries: ZipEntry[]) => join(folderWith({ 'echo.zip': zip(entries) }), 'echo.zip');
const readWith = (...entries: ZipEntry[]) => readPath(archive([...entriesOf(icpc()), ...entries]));
const link = (name: string, content: string): ZipEntry => ({ name, content, isLink: true });

describe.concurrent('an archive', () => {
  test.for(['', 'top/'])('is judged with the top folder "%s"', async (top) => {
    const path = archive([...entriesOf(icpc(), top), { name: '__MACOSX/._top', content: '' }]);
    expect(await judgeScript(folderWith(), path, 'cat')).toMatchObject({ problem: 'echo', verdict: 'AC' });
  });

  test('keeps a link that stays inside', async () => {
    const { cases } = await readWith(link('data/secret/2.in', '../sample/1.in'), link('data/secret/2.ans', '1.ans'));
    expect(readFileSync(cases[2]?.answerPath ?? '', 'utf8')).toBe('2\n');
  });

  test.for<[string, ZipEntry[], RegExp]>([
    ['climbs out', [{ name: '../out.txt', content: '' }], /leads outside the archive/],
    ['has an absolute name', [{ name: '/out.txt', content: '' }], /leads outside the archive/],
    ['links outside', [link('data/out', '../../..')], /leads outside/],
    ['writes through a link', [link('up', '.'), { name: 'up/a', content: '' }], /same name/],
    ['links outside in two steps', [link('here', '.'), link('output_validator', 'here/..')], /leads outside/],
    ['has a huge file', [{ name: 'a', content: '', size: 2 ** 31 }], /at most/],
    ['is huge in all', [...'abcdefghi'].map((name) => ({ name, content: '', size: 2 ** 29 })), /unpacked, is/],
    ['has damaged bytes', [{ name: 'a', content: '4', checksum: 1 }], /checksum of a is wrong/],
    ['lies about a size', [{ name: 'a', content: Buffer.alloc(1e6), size: 9 }], /too many bytes/],
  ])('that %s is refused', async ([, entries, message]) => {
    await expect(readWith(...entries)).rejects.toThrow(message);
  });

  test('that is damaged or holds no problem says so', async () => {
    await expect(readPath(join(folderWith({ 'a.zip': 'text' }), 'a.zip'))).rejects.toThrow(/a.zip cannot be unpacked/);
    await expect(readPath(archive([{ name: 'a', content: '' }]))).rejects.toThrow(/holds no problem/);
  });
});

describe('a folder', () => {
  test.for(['data/secret/2.in', 'output_validator/b.py', '.timelimit'])('may not link %s outside', async (name) => {
    const folder = folderWith(icpc({ 'problem.yaml': 'validation: custom', 'output_validator/a.py': 'pass' }));
    symlinkSync(join(folderWith({ private: '1\n' }), 'private'), join(folder, name));
    await expect(readPath(folder)).rejects.toThrow(/leads outside the package/);
  });

  test.for([
    ['shared/2.in', undefined],
    ['.git/config', /leads outside the package/],
  ] as const)('may link into its repository, but not to a hidden file: %s', async ([target, refusal]) => {
    const files = Object.entries(icpc({ 'data/secret/2.ans': '' })).map(([name, text]) => [`day1/a/${name}`, text]);
    const repository = folderWith({ ...Object.fromEntries(files), '.git/config': '', 'shared/2.in': '' });
    symlinkSync(`../../../../${target}`, join(repository, 'day1/a/data/secret/2.in'));
    const reading = readPath(join(repository, 'day1/a'));
    if (refusal) await expect(reading).rejects.toThrow(refusal);
    else expect((await reading).cases).toHaveLength(3);
  });

  test.for(['data/gen.sh', 'input_validators/v.py', 'submissions/accepted/a/b.py'])(
    'does without %s if that is a bad link',
    async (name) => {
      const folder = folderWith(icpc({ 'input_validators/README.md': '', 'submissions/accepted/a/a.py': 'pass' }));
      symlinkSync(
        name.endsWith('b.py') ? join(folderWith({ private: '1' }), 'private') : 'nowhere',
        join(folder, name),
      );
      const { verifyWarnings, validators, solutions } = await readPath(folder);
      expect(verifyWarnings).toEqual([expect.stringContaining(name)]);
      expect([validators.length, solutions.length]).toEqual([0, name.endsWith('b.py') ? 0 : 1]);
    },
  );

  test('may not link to itself without end', async () => {
    const folder = folderWith(icpc());
    symlinkSync('.', join(folder, 'data/secret/again'));
    await expect(readPath(folder)).rejects.toThrow(/lead back/);
  });
});
