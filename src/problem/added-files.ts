import { join, parse } from 'node:path';
import { entriesOf, filesBelow } from '../base/files.ts';
import { withAdded } from '../language/source/added.ts';
import type { Reading } from '../language/source/file.ts';
import { type Grader, readGrader } from '../language/source/grader.ts';
import { withoutOwnCodeFrom } from '../language/source/imports.ts';
import type { AddedFiles, Language, Source, SourceRef } from '../language/types.ts';
import type { Problem } from './types.ts';

/** The source as the problem has it built: with the files that it adds, and with none of its own programs. */
export async function asSubmissionTo(problem: Problem, source: Source, reading: Reading): Promise<Source> {
  const { reference, brute, checker, interactor, solutions, validators, generators, added } = problem;
  const programs = [reference, brute, checker, interactor, ...solutions, ...validators, ...generators];
  const own = withoutOwnCodeFrom(
    source,
    programs.flatMap((ref) => ref?.path ?? []),
  );
  return added ? withAdded(own, added, reading, stemsOf(problem)) : own;
}

export function graderOf(problem: Problem, language: Language, reading: Reading): Promise<Grader | undefined> {
  return readGrader(language, problem.added, reading, stemsOf(problem));
}

/** A grader imports the solution by the name that the problem's own solutions have. */
function stemsOf({ id, reference, solutions }: Problem): string[] {
  return [id, ...[reference, ...solutions].flatMap((ref) => (ref ? parse(ref.path).name : []))];
}

/** The problem, with files that are added to every solution: its own, and those submitted. */
export function withAddedFiles(problem: Problem, added: AddedFiles | undefined): Problem {
  if (!added || Object.keys(added).length === 0) return problem;
  const given = <Ref extends SourceRef>(ref: Ref): Ref => ({ ...ref, added: ref.added ?? added });
  const { reference, brute, solutions } = problem;
  return {
    ...problem,
    added,
    reference: reference && given(reference),
    brute: brute && given(brute),
    solutions: solutions.map(given),
  };
}

/** Reads a folder that has a folder of files for each language, by its id or an alias, and `default` for the rest. */
export function addedFilesIn(folder: string, languages: readonly Language[]): AddedFiles {
  const idOf = (name: string): string =>
    languages.find(({ id, aliases }) => id === name || aliases?.includes(name))?.id ?? name;
  const entries = entriesOf(folder)
    .filter((entry) => !entry.isFile())
    .map(({ name }) => {
      const files = filesBelow(join(folder, name)).map((file) => [file, join(folder, name, file)] as const);
      return [idOf(name.toLowerCase()), { files: Object.fromEntries(files) }] as const;
    });
  return Object.fromEntries(entries);
}
