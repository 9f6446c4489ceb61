import type { AddedCase, HardenResult, MutantInfo } from '../author/harden/result.ts';
import { displayPath } from '../base/files.ts';
import { formatBytes, formatMs, plural } from '../base/units.ts';
import { bold, clip, dim, indent, paragraphs, terminalWidth, warningLines, widthOf } from './terminal.ts';

const CATCHES_LISTED = 3;

export function hardenReport(result: HardenResult, verbose = false): string[] {
  const { added, survivors } = result;
  const declared = survivors.filter(({ line }) => line === null);
  const mistakes = survivors.filter(({ line }) => line !== null);
  return paragraphs(
    added.flatMap((each) => addedLines(each, verbose)),
    section('Declared wrong, and still accepted', declared),
    section('Still accepted: each is harmless, or needs a case that was not found', mistakes),
    warningLines(result.warnings),
    summary(result),
  );
}

function addedLines({ path, savedPath, bytes, catches }: AddedCase, verbose: boolean): string[] {
  const listed = verbose ? catches : catches.slice(0, CATCHES_LISTED);
  const more = catches.length > listed.length ? [dim(`and ${catches.length - listed.length} more`)] : [];
  const heading = `${bold(savedPath ? 'saved' : 'found')} ${displayPath(savedPath ?? path)} ${dim(`(${formatBytes(bytes)})`)}`;
  return [heading, ...indent([...mutantLines(listed), ...more])];
}

function section(title: string, mutants: readonly MutantInfo[]): string[] {
  return mutants.length > 0 ? [bold(title), ...indent(mutantLines(mutants))] : [];
}

function mutantLines(mutants: readonly MutantInfo[]): string[] {
  const places = mutants.map(({ file, line, column }) => (line === null ? file : `${file}:${line}:${column}`));
  const width = Math.max(...places.map(widthOf));
  return mutants.map(({ change }, index) => {
    const place = places[index] ?? '';
    return `${place}${' '.repeat(width - widthOf(place))}  ${clip(change, Math.max(30, terminalWidth() - width - 4))}`;
  });
}

function summary(result: HardenResult): string[] {
  const { problem, mutants, killedBefore, killedAfter, added, untried, interrupted, elapsedMs } = result;
  const facts = [
    mutants > 0 ? `the suite rejects ${killedBefore} of ${plural(mutants, 'mutant')}` : 'no mutant was judged',
    added.length > 0 && `${killedAfter} with ${plural(added.length, 'new case')}`,
  ];
  return [
    `${bold(problem)}: ${facts.filter(Boolean).join(', and ')} ${dim(`· ${interrupted ? 'interrupted after ' : ''}${formatMs(elapsedMs)}`)}`,
    ...(untried > 0 ? [`${plural(untried, 'mistake')} not tried yet: run it again to go on, or raise --for`] : []),
    ...(added.some(({ savedPath }) => !savedPath)
      ? ['Run it again with --save to add the new cases to the suite']
      : []),
  ];
}
