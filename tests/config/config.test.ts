import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/base/encoding.ts';
import { naturalOrder } from '../../src/base/files.ts';
import { parseDurationMs, parseSizeMiB } from '../../src/base/units.ts';
import { parseConfig } from '../../src/config/read.ts';
import { configSchema } from '../../src/config/schema.ts';
import { judgeSource, ROOT } from '../support/cli.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const SAVED =
  '// mine\r\n{\r\n  "version": 1, /* 설정 */\r\n  "limits": { "timeLimit": 3, "memoryLimit": "1 GB", },\r\n}\r\n';

test.for([
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${SAVED}`)],
  ['UTF-16', Buffer.from(`\uFEFF${SAVED}`, 'utf16le')],
] as const)('a config in %s, with CRLF, comments and trailing commas, works', async ([, bytes]) => {
  const { limits } = await judgeSource('a.sh', 'echo 3', [], { 'judge.config.json': bytes });
  expect(limits).toMatchObject({ timeMs: 3000, memoryMiB: 1024 });
});

test.for([
  ['{\n  "problem": {}\n}', 'c line 2, column 3: problem: unknown key (did you mean "problems"?)'],
  [
    '{"problems": {"a": {"timelimit": 2}}}',
    'c line 1, column 21: problems.a.timelimit: unknown key (did you mean "timeLimit"?)',
  ],
  [
    '{"limits": {"timeLimit": "fast"}}',
    'c line 1, column 13: limits.timeLimit: expected a time such as "2s", "500ms" or 2, found "fast"',
  ],
  ['{"version": 1\n "limits": {}}', 'c line 2, column 2: comma expected at "limits"'],
  ["{'version': 1}", 'c line 1, column 2: JSON needs straight double quotes'],
  ['{"version": 2}', 'a higher version needs a newer judge'],
  ['{"languages": {"pyhton": {"flags": []}}}', 'a new language needs "extensions" and "run" (did you mean "python"?)'],
  ['{"problems": {"../x": {}}}', 'an id must be usable as a folder name'],
  ['', 'the file is empty'],
] as const)('%s is refused', ([text, message]) => {
  expect(() => parseConfig(text, 'c')).toThrow(message);
});

test('any bytes, and any JSON under any key, give a config or a located error', async () => {
  const key = fc.constantFrom('version', 'limits', 'problems', 'languages', 'sandbox', 'includePaths');
  const nested = fc.tuple(key, fc.jsonValue()).map(([name, value]) => Buffer.from(JSON.stringify({ [name]: value })));
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        nested,
        fc.uint8Array().map((bytes) => Buffer.from(bytes)),
      ),
      async (bytes) => {
        const outcome = await decodeText(bytes)
          .then((text) => typeof parseConfig(text, 'c'))
          .catch((error) => error.message);
        expect(outcome).toMatch(/^object$|^c line \d+, column \d+: /);
      },
    ),
    SEEDED,
  );
});

test('times and sizes read back as they were written', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e6 }), (n) => {
      expect([`${n}ms`, `${n}s`, n].map(parseDurationMs)).toEqual([n, n * 1000, n * 1000]);
      expect([`${n}M`, `${n}GiB`, n].map(parseSizeMiB)).toEqual([n, n * 1024, n]);
    }),
    SEEDED,
  );
  for (const bad of ['', '0', '-1', '2x', 's', '1e3', '1constructor'])
    expect([parseDurationMs(bad), parseSizeMiB(bad)]).toEqual([undefined, undefined]);
});

test('names sort in natural order', () => {
  expect(['10', 'b2', '9', '1', 'b10', 'a', '100', '02'].sort(naturalOrder)).toEqual([
    '1',
    '02',
    '9',
    '10',
    '100',
    'a',
    'b2',
    'b10',
  ]);
});

test('judge.schema.json is the schema in the code; npm run schema rewrites it', () => {
  expect(JSON.parse(readFileSync(join(ROOT, 'judge.schema.json'), 'utf8'))).toEqual(
    toJsonSchema(configSchema, { errorMode: 'ignore' }),
  );
});
