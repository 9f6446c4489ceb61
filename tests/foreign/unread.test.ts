import { expect, test } from 'vitest';
import { echoCases, type Files } from '../refereeing/programs.ts';
import { icpc, read } from './packages.ts';

const CASES = echoCases('.', { 1: 1 });
const GENERATORS = 'generators/generators.yaml';
const listing = (cases: string) => ({ [GENERATORS]: `data:\n  secret:\n    data: ${cases}` });

test.for<[Files, RegExp]>([
  [{ ...CASES, 'init.yml': 'test_cases: []' }, /init.yml: DMOJ problems are not supported: .*--cases/],
  [{ ...CASES, 'config.yaml': 'time: 1s' }, /config.yaml: Hydro/],
  [{ 'problem.yaml': 'title: A', 'testdata/config.yaml': '' }, /testdata\/config.yaml: Hydro/],
  [{ 'problem.rbx.yml': 'name: a' }, /problem.rbx.yml: rbx .* `rbx package polygon`/],
  [icpc({}, { 'sample/1': 1 }), /no secret cases/],
  [icpc(listing('[a: gen 1]'), { 'sample/1': 1 }), /generators.yaml: BAPCtools .* `bt generate`/],
  [icpc(listing('[a: {in: "2"}, b: {data: {c: {generate: gen, count: 3}}}]')), /has 1 of the 4 cases listed/],
])('is refused by name: %#', async ([files, message]) => {
  await expect(read(files)).rejects.toThrow(message);
});

test('BAPCtools sources are read once their data is generated', async () => {
  expect(await read(icpc(listing('[a: gen 1]')))).toMatchObject({ origin: 'icpc', warnings: [] });
});

test("another tool's config.yaml leaves a folder of cases as it is", async () => {
  expect(await read({ ...CASES, 'config.yaml': 'theme: dark' })).toBeUndefined();
});
