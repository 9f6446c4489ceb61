import { dirname, join } from 'node:path';
import { JudgeFault, UsageError } from '../base/errors.ts';
import { statOf } from '../base/files.ts';
import { packageRoot } from '../base/installation.ts';
import { remember } from '../base/memo.ts';
import { temporaryRoot } from '../base/temporary.ts';
import { cachedFolder } from '../cache/folders.ts';
import { keyOf } from '../cache/hash.ts';
import { isIntact } from '../cache/in-use.ts';
import { cacheRoot } from '../cache/location.ts';
import { readRecord, writeRecord } from '../cache/records.ts';
import type { RunnerPool } from '../run/pool.ts';
import { blameOddSpace, withPlainSpaces } from './odd-spaces.ts';
import { createProgram, restoreNames } from './program.ts';
import { readablePaths, realPaths } from './readable.ts';
import { languageNamed } from './registry.ts';
import { readSource } from './source.ts';
import { BuildFailure, keyOfSteps, runSteps } from './steps.ts';
import { findTool } from './tools.ts';
import type { Build, Language, Program, Recipe, Source, SourceRef, Steps, Tool, Workshop } from './types.ts';

export interface BuilderSettings {
  languages: readonly Language[];
  includePaths: readonly string[];
  /** Opened to every program, from `sandbox.readable`. */
  readable: readonly string[];
}

/** Turns sources into programs, through a cache keyed by content, flags and toolchain. */
export class Builder implements Workshop {
  readonly pool: RunnerPool;
  readonly languages: readonly Language[];
  /** Set when many sources are coming, so that shared preparations pay off at once. */
  expectsMany = false;
  readonly #settings: BuilderSettings;
  readonly #secrets = new Set<string>([packageRoot, cacheRoot(), temporaryRoot()]);
  readonly #tools = new Map<string, Promise<Tool>>();
  readonly #prepared = new Map<string, Promise<string>>();
  readonly #controls = new Map<Language, Promise<Build>>();
  readonly #readable = new Map<string, string[]>();

  constructor(pool: RunnerPool, settings: BuilderSettings) {
    this.pool = pool;
    this.languages = settings.languages;
    this.#settings = settings;
  }

  /** Keeps a folder closed to programs even if it lies inside a toolchain's or the system's. */
  hide(folder: string): void {
    if (this.#secrets.has(folder)) return;
    this.#secrets.add(folder);
    this.#readable.clear();
  }

  read(ref: SourceRef): Promise<Source> {
    this.hide(dirname(ref.path));
    return readSource(ref, this.languages, this.#settings.includePaths);
  }

  /** A failed build is a result, not an error. `flags` are added to the language's own. */
  async build(source: Source, flags: string[] = []): Promise<Build> {
    const build = await this.#build(source, flags);
    const text = withPlainSpaces(source.text);
    if (!build.ok) await this.#requireWorkingToolchain(source.language);
    if (build.ok || text === source.text) return build;
    const mended = await this.#build({ ...source, text, bytes: Buffer.from(text) }, flags);
    if (!mended.ok && withPlainSpaces(mended.message) === withPlainSpaces(build.message)) return build;
    return { ok: false, message: `${blameOddSpace(source.name, source.text, build.message)}\n${build.message}` };
  }

  /** For a problem's own program, whose failure to build is JE. `role` is such as "the checker". */
  async buildOrFault(ref: SourceRef, role: string): Promise<Program> {
    const source = await this.read(ref);
    const build = await this.build(source);
    if (build.ok) return build.program;
    const hint = /testlib\.h.*(No such file|not found)/.test(build.message)
      ? ' (add the folder of testlib.h to includePaths in judge.config.json)'
      : '';
    throw new JudgeFault('problem-build', `${role} ${source.name} does not build${hint}:\n${build.message}`);
  }

  /** The key that the source's program would have, without building it. */
  async keyOf(source: Source, flags: string[] = []): Promise<string> {
    return (await this.#plan(source, flags)).key;
  }

  toolOf(languageId: string): Promise<Tool> {
    const { tool } = languageNamed(this.languages, languageId);
    if (!tool) throw new JudgeFault('toolchain', `${languageId} has no toolchain`);
    return remember(this.#tools, languageId, () => findTool(tool, languageId));
  }

  async prepare(name: string, steps: Steps): Promise<string> {
    const key = keyOfSteps(steps);
    const make = async (): Promise<string> => {
      try {
        return (await cachedFolder('shared', key, (folder) => this.#run(steps, folder))).path;
      } catch (error) {
        if (!(error instanceof BuildFailure)) this.#prepared.delete(key);
        throw error instanceof BuildFailure
          ? new JudgeFault('prepare', `cannot build the ${name}:\n${error.message}`)
          : error;
      }
    };
    // A worker may outlive the cache.
    if (!isIntact(await remember(this.#prepared, key, make))) this.#prepared.delete(key);
    return remember(this.#prepared, key, make);
  }

  async prepareWhenWorthIt(name: string, steps: Steps): Promise<string | undefined> {
    const key = keyOfSteps(steps);
    if (this.expectsMany || readRecord('wanted', key)) return this.prepare(name, steps);
    writeRecord('wanted', key, true);
    return undefined;
  }

  /** What a program that uses these tools may read. */
  readableFor(tools: readonly Tool[], extra: readonly string[] = []): string[] {
    const roots = [...tools.flatMap((tool) => tool.roots), ...extra, ...this.#settings.readable];
    return remember(this.#readable, roots.join('\n'), () => readablePaths(roots, realPaths([...this.#secrets])));
  }

  async #requireWorkingToolchain(language: Language): Promise<void> {
    const { id, name, emptyProgram: text } = language;
    if (text === undefined) return;
    const source = { name: 'empty', language, text, bytes: Buffer.from(text), companions: {} };
    const control = await remember(this.#controls, language, () => this.#build(source, []));
    if (control.ok) return;
    const confined = this.pool.sandbox.enabled ? ', whose "readable" opens a folder to a confined toolchain' : '';
    throw new UsageError(
      'missing-toolchain',
      `the ${name} toolchain cannot build even an empty program: mend it, or languages.${id} in judge.config.json${confined}\n${control.message}`,
    );
  }

  async #plan(source: Source, extraFlags: string[]): Promise<{ recipe: Recipe; flags: string[]; key: string }> {
    const { id, extras } = source.language;
    const flags = [...(extras?.flags ?? []), ...extraFlags];
    const recipe = await source.language.recipe({ source, flags, workshop: this });
    const own = {
      ...source.companions,
      [recipe.main]: recipe.text === undefined ? source.bytes : Buffer.from(recipe.text),
    };
    recipe.files = {
      ...recipe.files,
      ...Object.fromEntries(Object.entries(own).map(([name, bytes]) => [`out/${name}`, bytes])),
    };
    recipe.env = { ...recipe.env, ...extras?.env };
    recipe.readable = extras?.readable;
    // An unconfined build may have included any file, so a confined run must not reuse it.
    const { enabled, disable } = this.pool.sandbox;
    return { recipe, flags, key: keyOf(id, flags, keyOfSteps(recipe), enabled, disable) };
  }

  async #build(source: Source, extraFlags: string[]): Promise<Build> {
    const { recipe, flags, key } = await this.#plan(source, extraFlags);
    try {
      const { path, meta } = await cachedFolder('builds', key, (folder) => this.#make(source, recipe, folder));
      const built = { folder: path, entry: meta, tools: recipe.tools, flags };
      return { ok: true, program: createProgram(source, key, recipe.main, built, this) };
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
      return { ok: false, message: restoreNames(error.message, recipe.main, source.name) };
    }
  }

  /** Returns the program's entry. */
  async #make(source: Source, recipe: Recipe, folder: string): Promise<string> {
    if (!(await this.#tryShortcut(recipe, folder))) await this.#run(recipe, folder);
    const entry = recipe.entry ? recipe.entry(folder) : statOf(join(folder, recipe.main)) && recipe.main;
    if (!entry) throw new BuildFailure(`${source.name} has no main method to start`);
    return entry;
  }

  /** Only the plain recipe may reject a source, so a shortcut never changes which programs build. */
  async #tryShortcut(recipe: Recipe, folder: string): Promise<boolean> {
    try {
      const shortcut = await recipe.shortcut?.();
      if (!shortcut) return false;
      await this.#run(
        {
          ...recipe,
          attempts: shortcut.attempts,
          lastResort: undefined,
          files: { ...recipe.files, ...shortcut.files },
        },
        folder,
        shortcut.readable,
      );
      return true;
    } catch (error) {
      if (error instanceof BuildFailure ? !error.isFinal : error instanceof JudgeFault && error.code === 'prepare')
        return false;
      throw error;
    }
  }

  #run(steps: Steps, folder: string, alsoReadable: string[] = []): Promise<void> {
    return runSteps(this.pool, steps, [...this.readableFor(steps.tools, steps.readable), ...alsoReadable], folder);
  }
}
