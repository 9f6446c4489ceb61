// `recorded` holds what the first release (dead069) exported and printed. More may come; nothing of it may go.
import { expect, test } from 'vitest';
import { cli, json, ROOT } from '../support/cli.ts';
import { fieldsIn, flagsIn, savedWorkspace } from './observe.ts';
import flags from './recorded/flags.json' with { type: 'json' };
import calls from './recorded/json.json' with { type: 'json' };
import types from './recorded/types.json' with { type: 'json' };
import values from './recorded/values.json' with { type: 'json' };
import { exportedFields, type Fields } from './types.ts';

const missingFrom = (now: string[], released: string[]) => released.filter((each) => !now.includes(each));

test('both entry points export what they did', async () => {
  expect(missingFrom(Object.keys(await import('local-judge')), values['local-judge'])).toEqual([]);
  expect(missingFrom(Object.keys(await import('local-judge/format')), values['local-judge/format'])).toEqual([]);
});

test('every exported type has the fields that it had, and holds what it held', () => {
  const now = exportedFields(ROOT);
  expect(Object.entries(types).flatMap(([entry, released]) => breaksOf(released, now[entry]))).toEqual([]);
});

test.for(Object.entries(flags))('judge %s lists the flags that it did', async ([call, released]) => {
  const help = String((await cli(ROOT, call.split(' '))).stdout);
  expect(help).toContain(`Usage: judge ${call.replace('--help', '')}`);
  expect(missingFrom(flagsIn(help), released.split(' '))).toEqual([]);
});

test.for(Object.entries(calls))('judge %s keeps its JSON fields and exit status', async ([call, released]) => {
  const { exitCode, ...result } = await json(savedWorkspace(), call.split(' '));
  expect({ exitCode, schemaVersion: result.schemaVersion }).toEqual({ exitCode: released.exitCode, schemaVersion: 1 });
  expect(missingFrom(fieldsIn(result), released.fields.split(' '))).toEqual([]);
});

/** What would stop a program that was written against `released` from compiling. */
function breaksOf(released: Fields, now: Fields) {
  const isOption = (path: string) => /^\w+Options\b/.test(path);
  const changed = Object.entries(released).flatMap(([path, kinds]) => {
    if (now[path] === undefined) return `${path} is gone`;
    const [before, after] = [kinds.split(' | '), now[path].split(' | ')];
    const lost = missingFrom(after, before);
    const empty = isOption(path) ? [] : missingFrom(before, after).filter((kind) => /^(null|undefined)$/.test(kind));
    return lost.length + empty.length > 0 ? `${path} was ${kinds}, and is ${now[path]}` : [];
  });
  const required = Object.keys(now).filter((path) => {
    const [, type] = /^(\w+Options)\.\w+$/.exec(path) ?? [];
    return type in released && !(path in released) && !now[path].includes('undefined');
  });
  return [...changed, ...required.map((path) => `${path} is a new option that must be given`)];
}
