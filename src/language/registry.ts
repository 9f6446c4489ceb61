import { UsageError } from '../base/errors.ts';
import { didYouMean } from '../base/suggest.ts';
import type { Limits } from '../run/types.ts';
import { c, cpp } from './languages/c-family.ts';
import { configuredLanguage } from './languages/configured.ts';
import { csharp } from './languages/csharp.ts';
import { executable, script } from './languages/executable.ts';
import { go } from './languages/go.ts';
import { haskell } from './languages/haskell.ts';
import { java } from './languages/java.ts';
import { kotlin } from './languages/kotlin.ts';
import { javascript, typescript } from './languages/node.ts';
import { pascal } from './languages/pascal.ts';
import { pypy, python } from './languages/python.ts';
import { ruby } from './languages/ruby.ts';
import { rust } from './languages/rust.ts';
import { swift } from './languages/swift.ts';
import type { Allowance, Language } from './types.ts';

/** An entry of `languages` in judge.config.json. */
export interface LanguageSettings extends Partial<Allowance> {
  name?: string;
  extensions?: string[];
  command?: string;
  flags?: string[];
  compile?: string[];
  run?: string[];
  env?: Record<string, string>;
  readable?: string[];
  outOfMemory?: string;
}

/** In the order in which a source with no extension is recognised: the most distinctive first. */
export const BUILT_IN: readonly Language[] = [
  c,
  cpp,
  java,
  kotlin,
  rust,
  go,
  csharp,
  pascal,
  haskell,
  swift,
  ruby,
  javascript,
  typescript,
  python,
  pypy,
  executable,
  script,
];

/** Configs defined these before they were built in. Such an entry still says all there is to the language. */
const OFTEN_CONFIGURED = [csharp, pascal, haskell, swift, ruby].map(({ id }) => id);
/** What does not carry over to a built-in language whose commands the config replaces. */
const OWN_TOOLCHAIN_ONLY: Partial<Language> = {
  warmCommand: undefined,
  trace: undefined,
  counter: undefined,
  thrashing: undefined,
  debug: undefined,
  notes: undefined,
};

/** The built-in languages as the config changes them. Configured ones come first, so they may take over an extension. */
export function languagesWith(settings: Record<string, LanguageSettings>): Language[] {
  const configured = Object.entries(settings).map(([id, entry]) => applySettings(id, entry));
  return [...configured, ...BUILT_IN.filter(({ id }) => !Object.hasOwn(settings, id))];
}

function applySettings(id: string, settings: LanguageSettings): Language {
  const { name, extensions, command, flags, compile, run, env, readable, outOfMemory, ...allowance } = settings;
  const builtIn =
    run && OFTEN_CONFIGURED.includes(id) && extensions ? undefined : BUILT_IN.find((language) => language.id === id);
  const ownExtensions = extensions ?? builtIn?.extensions ?? [];
  const base =
    run || !builtIn
      ? { ...builtIn, ...OWN_TOOLCHAIN_ONLY, ...configuredLanguage(id, ownExtensions, run ?? [], compile) }
      : builtIn;
  return {
    ...base,
    name: name ?? builtIn?.name ?? id,
    extensions: ownExtensions,
    allowance: {
      ...base.allowance,
      ...Object.fromEntries(Object.entries(allowance).filter(([, value]) => value !== undefined)),
    },
    tool: base.tool && command ? { title: `"${command}"`, probe: base.tool.probe, commands: [command] } : base.tool,
    outOfMemory: outOfMemory ? new RegExp(outOfMemory) : base.outOfMemory,
    extras: { flags, env, readable },
  };
}

export function languageNamed(languages: readonly Language[], name: string): Language {
  const wanted = name.toLowerCase();
  const found =
    languages.find(({ id }) => id.toLowerCase() === wanted) ??
    languages.find(({ aliases }) => aliases?.includes(wanted));
  if (found) return found;
  const ids = languages.map(({ id }) => id);
  throw new UsageError(
    'unknown-language',
    `unknown language "${name}"${didYouMean(name, ids)}: use one of ${ids.join(', ')}`,
  );
}

export function withAllowance(limits: Limits, { allowance }: Pick<Language, 'allowance'>): Limits {
  return {
    timeMs: limits.timeMs * (allowance?.timeFactor ?? 1) + (allowance?.timeExtraMs ?? 0),
    memoryMiB: limits.memoryMiB * (allowance?.memoryFactor ?? 1) + (allowance?.memoryExtraMiB ?? 0),
    outputMiB: limits.outputMiB,
  };
}
