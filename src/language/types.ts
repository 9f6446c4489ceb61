import type { Content } from '../base/content.ts';
import type { Launch, Limits } from '../run/types.ts';
import type { CrashSigns } from '../run/verdict.ts';

/** A program as someone saved it. */
export interface SourceRef {
  /** A file, or a folder that holds one program. */
  path: string;
  /** A language's id or alias; otherwise it is detected. */
  language?: string;
  /** Where its `#include`s are looked for, besides the configured include paths. Submissions get none. */
  includeFrom?: string[];
}

/** A program read into memory. */
export interface Source {
  /** The user's own file name. */
  name: string;
  language: Language;
  /** UTF-8 with LF line ends, unless it is an executable. */
  bytes: Buffer;
  /** Empty for an executable. */
  text: string;
  /** Headers and further source files, by relative path. */
  companions: Record<string, Buffer>;
}

export interface Allowance {
  timeFactor: number;
  timeExtraMs: number;
  memoryFactor: number;
  memoryExtraMiB: number;
}

/** A compiler or interpreter, found and seen through any shim. */
export interface Tool {
  path: string;
  version: string;
  /** What it must be able to read. */
  roots: string[];
  /** Anything else that its language learned about it. */
  facts: Record<string, string>;
}

export interface ToolSpec {
  /** For messages: "Kotlin compiler". */
  title: string;
  /** Tried in order. */
  commands: string[];
  /** Asks the tool about itself, once; the answer is cached. */
  probe(path: string): Promise<Tool>;
}

/** What a language may ask for while it plans a build. */
export interface Workshop {
  /** The tool of this or another language. */
  toolOf(languageId: string): Promise<Tool>;
  /** Builds something that many programs share, once, and returns its folder. */
  prepare(name: string, steps: Steps): Promise<string>;
  /** Like `prepare`, but undefined until it is worth its cost: in a batch, or from the second source on. */
  prepareWhenWorthIt(name: string, steps: Steps): Promise<string | undefined>;
}

/** Commands that run confined in a scratch folder. What they leave in `out/` is kept. */
export interface Steps {
  /** Alternatives: the first that succeeds counts. None means that there is nothing to run. */
  attempts: string[][];
  /** Tried last, and only if one of the others complained like this. */
  lastResort?: { after: RegExp; attempts: string[][] };
  files?: Record<string, Content>;
  env?: Record<string, string>;
  /** Every tool involved; they are part of the cache key, and open to the build and the program. */
  tools: Tool[];
  readable?: string[];
}

export interface Recipe extends Steps {
  /** The source's name in `out/`. */
  main: string;
  /** Replaces the source's text. */
  text?: string;
  /** Steps with the same result that may be quicker. Asked for only when there is no cached build. */
  shortcut?(): Promise<Pick<Steps, 'attempts' | 'files' | 'readable'> | undefined>;
  /** Finds what to start in the finished folder; undefined if there is nothing. */
  entry?(folder: string): string | undefined;
}

export interface BuildJob {
  source: Source;
  /** From `languages.ID.flags`, and from the caller. */
  flags: string[];
  workshop: Workshop;
}

export interface Built {
  folder: string;
  /** What `Recipe.entry` found, or else `Recipe.main`. */
  entry: string;
  tools: Tool[];
  flags: string[];
}

export interface Command {
  argv: string[];
  env?: Record<string, string>;
  readable?: string[];
}

export interface Language extends CrashSigns {
  id: string;
  name: string;
  aliases?: string[];
  extensions: string[];
  /** Interpreters whose name in a shebang means this language. */
  shebang?: RegExp;
  /** Recognises a source that has no extension. */
  looksLike?: RegExp;
  allowance?: Partial<Allowance>;
  tool?: ToolSpec;
  /** A source that must build. If it does not, the toolchain is at fault for a failed build, and not the submission. */
  emptyProgram?: string;
  /** From the config: added to every build and run. */
  extras?: { flags?: string[]; env?: Record<string, string>; readable?: string[] };
  recipe(job: BuildJob): Promise<Recipe>;
  command(built: Built, limits: Limits): Command;
  /** A host that runs the program again and again; the protocol is in run/native/warm.c. */
  warmCommand?(built: Built, limits: Limits, workshop: Workshop): Promise<Command>;
}

/** Something that can be run. */
export interface Program {
  source: Source;
  /** Changes with the source, the flags and the toolchain. */
  key: string;
  warnings: string[];
  launch(limits: Limits): Launch;
  /** Undefined if its language has no warm host. */
  warmLaunch(limits: Limits): Promise<Launch | undefined>;
  /** Puts the user's own file name back into a message or a trace. */
  restoreNames(text: string): string;
}

export type Build = { ok: true; program: Program } | { ok: false; message: string };
