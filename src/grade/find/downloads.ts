import { basename, dirname } from 'node:path';
import { remember } from '../../base/memo.ts';
import { OCCASION, withoutZip } from './layout.ts';

/** What a course site packs into the name of a file or folder that it hands to the teacher. */
export interface Download {
  student: string;
  /** The site's number for them, as its own roster writes it. */
  id: string;
  /** The file's own name; empty for a student's folder. */
  fileName: string;
}

const PATTERNS = [
  // Moodle: `Jane Doe_1234_assignsubmission_file_main.py`
  { pattern: /^(?<student>.+)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<fileName>.*)$/, idPrefix: 'Participant ' },
  // Canvas: `doejane_LATE_1234_56789_main.py`
  {
    pattern: /^(?<student>[^\s_\d][^\s_]*)_(late_)?(?<id>\d+)_(\d{3,}_(?<fileName>.+)|(text|link)\.html)$/i,
    idPrefix: '',
  },
  // Blackboard: `Homework 1_jdoe_attempt_2025-03-01-12-00-00_main.py`
  { pattern: /^.+_(?<student>[^_]+)_attempt_\d{4}(-\d\d){5}(_(?<fileName>.+)|\.txt)$/, idPrefix: '' },
];

export function downloadNamed(name: string): Download | undefined {
  for (const { pattern, idPrefix } of PATTERNS) {
    const { student, id = '', fileName = '' } = pattern.exec(name)?.groups ?? {};
    if (student) return { student: student.trim(), id: id && idPrefix + id, fileName };
  }
  return undefined;
}

/** A student's folder, without what all the folders beside it have in their names too. */
export interface Repository {
  name: string;
  /** Something shows that the rest is an assignment's name. Otherwise only a roster can tell `hw-ann` from `student-a`. */
  isClean: boolean;
}

/** GitHub Classroom calls Ann's repository `ASSIGNMENT-ann`, and clones all into `ASSIGNMENT-submissions`. */
export function classroomNames(folders: readonly string[], clones: ReadonlySet<string>): Map<string, Repository> {
  const byParent = new Map<string, string[]>();
  for (const folder of new Set(folders)) remember(byParent, dirname(folder), () => []).push(folder);
  const repositories = new Map<string, Repository>();
  for (const [parent, siblings] of byParent) {
    const nameOf = (folder: string): string => withoutZip(basename(folder)).replace(/-(main|master)$/, '');
    const names = siblings.map(nameOf);
    const assignment = withoutZip(basename(parent)).replace(/-(submissions|\d\d(-\d+){5})$/, '');
    const declared = [
      `${assignment}-`,
      ...prefixesOf(names[0] ?? '').filter((each) => OCCASION.test(each.slice(0, -1))),
    ];
    const isShared = (prefix: string): boolean => names.every((name) => name.startsWith(prefix) && name !== prefix);
    const shared = names.length > 1 ? prefixesOf(names[0] ?? '').findLast(isShared) : undefined;
    const known = (assignment === basename(parent) ? declared.slice(1) : declared).find(isShared);
    const prefix = known ?? shared;
    if (!prefix) continue;
    const areLogins = names.every((name) => /^(?!\d+$)../.test(name.slice(prefix.length)));
    const areClones = siblings.every((folder) => clones.has(folder) || /-(main|master)(\.zip)?$/.test(folder));
    const isClean = known !== undefined || (areLogins && areClones);
    for (const folder of siblings) repositories.set(folder, { name: nameOf(folder).slice(prefix.length), isClean });
  }
  return repositories;
}

function prefixesOf(name: string): string[] {
  return [...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index + 1));
}
