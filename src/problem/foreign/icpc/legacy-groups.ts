import type { Group } from '../../types.ts';
import type { Package } from '../package.ts';
import type { DataFolder } from './data.ts';
import { namesIn } from './groups.ts';

const MODES = ['sum', 'avg', 'min', 'max'];
/** They accept a folder in spite of a failed case. That changes a score only where judging breaks off. */
const LENIENT_FLAGS = ['always_accept', 'accept_if_any_accepted'];
const KNOWN_FLAGS = [...MODES, ...LENIENT_FLAGS, 'ignore_sample', 'worst_error', 'first_error', 'no_errors'];

/** Early drafts kept the legacy way of scoring. */
export function hasLegacyScoring({ own = {}, folders }: DataFolder): boolean {
  return (
    ['accept_score', 'grader_flags', 'on_reject', 'range'].some((key) => key in own) || folders.some(hasLegacyScoring)
  );
}

/** Flattens the default grader's tree: a folder that sums its subfolders gives way to them. */
export function legacyGroupsOf(pack: Package, folder: DataFolder, hasScores: boolean, mayBlock = false): Group[] {
  const { grader_flags = [], on_reject = 'break', grading, reject_score = '0' } = folder.settings;
  const differs = (feature: string): void =>
    pack.warn(`data/${folder.name}`, `${feature} is not supported, so the score may differ`);
  const mode = grader_flags.findLast((flag) => MODES.includes(flag)) ?? 'sum';
  if (grading === 'custom') differs('a custom grader');
  if (Number(reject_score) !== 0) differs('reject_score');
  if (mode === 'max' || (mode === 'avg' && (hasScores || folder.folders.length > 0)))
    differs(`the grader mode ${mode}`);
  for (const flag of grader_flags) {
    const matters = LENIENT_FLAGS.includes(flag) && (mayBlock || on_reject === 'break');
    if (matters || !KNOWN_FLAGS.includes(flag)) differs(`the grader flag ${flag}`);
  }

  const isIgnored = ({ name }: DataFolder): boolean => name === 'sample' && grader_flags.includes('ignore_sample');
  const parts = folder.folders
    .filter((child) => !isIgnored(child))
    .map((child, index, all) =>
      legacyGroupsOf(pack, child, hasScores, on_reject === 'break' && index < all.length - 1),
    );
  if (folder.cases.length > 0) parts.push([ownCasesOf(pack, folder, mode, hasScores)]);
  if (parts.length <= 1) return parts.flat();
  if (mode === 'min') {
    if (parts.flat().some(({ scoring }) => scoring === 'sum')) differs('a minimum of sums');
    const points = Math.min(...parts.map((groups) => groups.reduce((sum, group) => sum + group.points, 0)));
    return [{ name: folder.name || 'data', points, scoring: 'min', cases: namesIn(folder), requires: [] }];
  }
  if (on_reject === 'continue') return parts.flat();
  // Judging breaks off at the first part that fails, so each needs the one before it.
  return parts.flatMap((groups, index) => {
    const before = (parts[index - 1] ?? []).map(({ name }) => name);
    return groups.map((group) => ({ ...group, requires: [...before, ...group.requires] }));
  });
}

function ownCasesOf(pack: Package, { name, cases, settings }: DataFolder, mode: string, hasScores: boolean): Group {
  const { accept_score: each = 1, on_reject = 'break', range = [] } = settings;
  // The other modes are summed here, which may pass their range.
  const highest = mode === 'sum' || mode === 'min' ? Number(range[1]) : Number.NaN;
  const isBounded = Number.isFinite(highest);
  if (hasScores && !isBounded) pack.warn(`data/${name}`, 'its score has no maximum, which reports show as 0');
  const points = hasScores ? (isBounded ? highest : 0) : mode === 'sum' ? each * cases.length : each;
  const scoring: Group['scoring'] = mode === 'min' ? 'min' : on_reject === 'break' && !hasScores ? 'all' : 'sum';
  return { name, points, scoring, cases: cases.map((found) => found.name), requires: [] };
}
