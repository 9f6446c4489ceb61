import { realpathSync } from 'node:fs';
import { basename, dirname, posix, relative } from 'node:path';
import { headOf } from '../../base/content.ts';
import { languageOfName } from '../../language/detect.ts';
import { isInstalled } from '../../language/tools.ts';
import type { SourceRef } from '../../language/types.ts';
import { which } from '../../run/which.ts';
import type { Member, Package } from './package.ts';

const HEADER = /\.(h|hh|hpp)$/;

/** A program that the problem can do without: one that is broken, or in a language that we lack, is named and left out. */
export function programAt(pack: Package, name: string, includeFrom: string[] = []): SourceRef | undefined {
  return pack.optional(() => knownProgramAt(pack, name, includeFrom) ?? void pack.leaveOut(name));
}

/** A program without which there are no verdicts. `role` is such as "the checker". */
export function requireProgram(pack: Package, name: string, role: string, includeFrom: string[] = []): SourceRef {
  const program = knownProgramAt(pack, name, includeFrom);
  if (program) return program;
  throw pack.unsupported(name, `${role} is in an unknown language: add it to languages in judge.config.json`);
}

/** The members of a folder of such programs as the problem can do without. */
export function optionalIn(pack: Package, folder: string): Member[] {
  return pack.list(folder, () => false);
}

/** Headers and notes lie among programs, and are none. */
export function mayBeProgram(name: string): boolean {
  return !HEADER.test(name) && !/\.(md|txt|json|ya?ml|pdf)$|(^|\/)(README|LICENSE|Makefile|__pycache__)$/.test(name);
}

/** For a solution that its package runs under PyPy. */
export function underPypy(pack: Package, name: string): Pick<SourceRef, 'language'> {
  if (which('pypy3')) return { language: 'pypy' };
  pack.warnInVerify(name, 'it runs under CPython and may be too slow, since pypy3 is not installed');
  return {};
}

/** The reference among accepted solutions. C and C++ are the fastest, and their compiler the likeliest to be installed. */
export function referenceAmong<Ref extends SourceRef>(
  pack: Package,
  accepted: Ref[],
  otherwise = /\.py$/,
): Ref | undefined {
  const having = (pattern: RegExp): Ref | undefined =>
    accepted.find((each) => pattern.test(each.path) && runsHere(pack, each));
  return having(/\.(c|cc|cpp)$/) ?? having(otherwise) ?? having(/./);
}

/** For generators, which must not cost a contestant a verdict for want of a toolchain. */
export function keepRunnable<Ref extends SourceRef>(pack: Package, programs: Ref[]): Ref[] {
  const lacking = programs.filter((each) => !runsHere(pack, each));
  for (const { path } of lacking) pack.warn(relative(pack.root, path), 'not run, since its toolchain is not installed');
  return programs.filter((each) => !lacking.includes(each));
}

function runsHere(pack: Package, { path }: SourceRef): boolean {
  const language = languageOfName(pack.languages, path);
  return !language || isInstalled(language);
}

function knownProgramAt(pack: Package, name: string, includeFrom: string[]): SourceRef | undefined {
  const path = pack.require(name);
  const files = pack.filesAt(name);
  const hasScript = files.some((file) => file === `${name}/run` || file === `${name}/build`);
  if (!hasScript && !files.some((file) => isKnownSource(pack, file))) return undefined;
  return { path, includeFrom: [...new Set([dirname(path), ...headerFoldersBeside(pack, name), ...includeFrom])] };
}

/** A header may be a link to the one that the whole repository shares. */
function headerFoldersBeside(pack: Package, name: string): string[] {
  const headers = optionalIn(pack, posix.dirname(name).replace(/^\.$/, '')).filter((member) =>
    HEADER.test(member.name),
  );
  return headers.map((header) => dirname(realpathSync(pack.pathOf(header.name))));
}

function isKnownSource(pack: Package, name: string): boolean {
  const [firstLine = ''] = headOf({ path: pack.require(name) }, 100)
    .toString()
    .split('\n');
  if (/^#!.*python2/.test(firstLine)) return false;
  return Boolean(languageOfName(pack.languages, name)) || (!basename(name).includes('.') && firstLine.startsWith('#!'));
}
