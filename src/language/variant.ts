import { UsageError } from '../base/errors.ts';
import type { Language, Variant } from './types.ts';

export interface BuildOptions {
  /** Build with `LOCAL`, without `ONLINE_JUDGE`, and with the language's sanitizers and checks. */
  debug?: boolean;
  /** Each `NAME` or `NAME=VALUE`, like a compiler's `-D`. */
  defines?: string[];
}

/** The variant that the user asked for; undefined for the usual build. */
export function variantFor(language: Language, { debug, defines = [] }: BuildOptions): Variant | undefined {
  const bad = defines.find((define) => !/^[A-Za-z_]\w*(=|$)/.test(define));
  if (bad !== undefined) throw new UsageError('bad-option', `-D takes NAME or NAME=VALUE, not "${bad}"`);
  if (debug) return combine({ ...language.debug, isLocal: true }, { defines });
  return defines.length > 0 ? { defines } : undefined;
}

/** Lists are joined, so where two flags disagree the second variant wins. */
export function combine(first: Variant = {}, second: Variant = {}): Variant {
  const joined = (key: 'flags' | 'defines' | 'runFlags' | 'readable'): string[] => [
    ...(first[key] ?? []),
    ...(second[key] ?? []),
  ];
  return {
    ...first,
    ...second,
    flags: joined('flags'),
    defines: joined('defines'),
    runFlags: joined('runFlags'),
    readable: joined('readable'),
    sources: { ...first.sources, ...second.sources },
    env: { ...first.env, ...second.env },
  };
}

export function definesOf({ isLocal, defines = [] }: Variant): string[] {
  return [...new Set([isLocal ? 'LOCAL' : 'ONLINE_JUDGE', ...defines])];
}

export function splitDefine(define: string): [name: string, value: string] {
  const [name = '', ...value] = define.split('=');
  return [name, value.length > 0 ? value.join('=') : '1'];
}
