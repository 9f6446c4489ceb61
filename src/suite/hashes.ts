import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { JudgeFault, UsageError } from '../base/errors.ts';
import { displayPath, statOf, writeAtomically } from '../base/files.ts';
import { plural } from '../base/units.ts';
import type { Problem } from '../problem/types.ts';

/** SHA-256 of each generated case's files, by case name. */
export type SuiteHashes = Record<string, { input: string; answer: string }>;

const VERSION = 1;

export function hashesPath({ casesFolder, isAltered }: Problem): string | undefined {
  return casesFolder && !isAltered ? join(casesFolder, 'hashes.json') : undefined;
}

export function readHashes(problem: Problem): SuiteHashes | undefined {
  const path = hashesPath(problem);
  if (!path || !statOf(path)) return undefined;
  try {
    const schema = v.object({
      version: v.literal(VERSION),
      cases: v.record(v.string(), v.object({ input: v.string(), answer: v.string() })),
    });
    return v.parse(schema, JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''))).cases;
  } catch {
    throw new UsageError(
      'bad-cases',
      `${displayPath(path)} is damaged or from a newer judge: rewrite it with judge verify ${problem.id} --update`,
    );
  }
}

export function writeHashes(path: string, cases: SuiteHashes): void {
  writeAtomically(path, `${JSON.stringify({ version: VERSION, cases }, null, 2)}\n`);
}

/** A case in `added` is no change where it was never recorded. */
export function changedCases(committed: SuiteHashes, actual: SuiteHashes, added: readonly string[] = []): string[] {
  const names = new Set([...Object.keys(actual).filter((name) => !added.includes(name)), ...Object.keys(committed)]);
  return [...names].filter(
    (name) => committed[name]?.input !== actual[name]?.input || committed[name]?.answer !== actual[name]?.answer,
  );
}

/** Changed inputs are worth a warning. A changed answer to the same input means that one of two references is wrong. */
export function checkAgainstHashes(problem: Problem, actual: SuiteHashes, added: readonly string[]): string[] {
  const committed = Object.keys(actual).length > 0 ? readHashes(problem) : undefined;
  const changed = committed ? changedCases(committed, actual, added) : [];
  if (changed.length === 0) return [];
  const advice = `if that is meant, run judge verify ${problem.id} --update`;
  const contradicted = changed.find((name) => committed?.[name]?.input === actual[name]?.input);
  if (contradicted && !problem.checker) {
    throw new JudgeFault(
      'reference-changed',
      `the reference's answer to ${contradicted} is not the recorded one: ${advice}`,
    );
  }
  return [
    `${plural(changed.length, 'generated case')} no longer match ${displayPath(hashesPath(problem) ?? '')}: ${advice}`,
  ];
}
