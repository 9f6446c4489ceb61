import { dirname, join } from 'node:path';
import { JudgeFault, UsageError } from '../base/errors.ts';
import { isInside, statOf } from '../base/files.ts';
import { packageRoot } from '../base/installation.ts';
import { remember } from '../base/memo.ts';
import { temporaryRoot } from '../base/temporary.ts';
import { cachedFolder } from '../cache/folders.ts';
import { keyOf } from '../cache/hash.ts';
import { isIntact } from '../cache/in-use.ts';
import { cacheRoot } from '../cache/location.ts';
import { readRecord, writeRecord } from '../cache/records.ts';
import type { RunnerPool } from '../run/pool.ts';
import { restoreNames } from './names.ts';
import { blameOddSpace, withPlainSpaces } from './odd-spaces.ts';
import { type Plan, planBuild } from './plan.ts';
import { createProgram } from './program.ts';
import { readablePaths, realPaths } from './readable.ts';
import { languageNamed } from './registry.ts';
import { type Reading, refuseIfMisread } from './source/file.ts';
import { readSource } from './source.ts';
import { BuildFailure, keyOfSteps, runSteps } from './steps.ts';
import { findTool } from './tools.ts';
import type {
  Build,
  Language,
  Program,
  Recipe,
  Source,
  SourceRef,
  Steps,
  Tool,
  ToolSpec,
  Variant,
  Workshop,
} from './types.ts';

export interface BuilderSettings extends Reading {
  /** Opened to every program, from `sandbox.readable`. */
  readable: readonly string[];
  /** Ends a tool that is being asked about itself. */
  signal?: AbortSignal;
  /** Told all that is being built, whenever that changes. */
  onBuilding?(names: string[]): void;
}

/** Turns sources into programs, through a cache keyed by content, flags and toolchain. */
export class Builder implements Workshop {
  readonly pool: RunnerPool;
  readonly languages: readonly Language[];
  /** Set when many sources are coming, so that shared preparations pay off at once. */
  expectsMany = false;
  readonly settings: BuilderSettings;
  readonly #secrets = new Set<string>([packageRoot, cacheRoot(), temporaryRoot()]);
  readonly #tools = new Map<string, Promise<Tool>>();
  readonly #prepared = new Map<string, Promise<string>>();
  readonly #controls = new Map<string, Promise<Build>>();
  readonly #underWay: string[] = [];
  readonly #readable = new Map<string, string[]>();

  constructor(pool: RunnerPool, settings: BuilderSettings) {
    this.pool = pool;
    this.languages = settings.languages;
    this.settings = settings;
  }

  /** Keeps a folder closed to programs even if it lies inside a toolchain's or the system's. */
  hide(folder: string): void {
    if (this.#secrets.has(folder)) return;
    this.#secrets.add(folder);
    this.#readable.clear();
  }

  read(ref: SourceRef): Promise<Source> {
    this.hide(dirname(ref.path));
    return readSource(ref, this.languages, this.settings.includePaths, this.settings.encoding);
  }

  /** A failed build is a result, not an error. */
  async build(source: Source, variant?: Variant): Promise<Build> {
    const build = await this.#build(source, variant);
    if (build.ok) return build;
    await this.#requireWorkingToolchain(source);
    refuseIfMisread(source, build.message);
    const cause =
      (await this.#oddSpaceBehind(build.message, source, variant)) ?? source.language.cure?.(build.message, source);
    return cause ? { ok: false, message: `${cause}\n${build.message}` } : build;
  }

  /** For a problem's own program, whose failure to build is JE. `role` is such as "the checker". */
  async buildOrFault(ref: SourceRef, role: string): Promise<Program> {
    const source = await this.read(ref);
    const build = await this.build(source);
    if (build.ok) return build.program;
    throw new JudgeFault('problem-build', `${role} ${source.name} does not build:\n${build.message}`);
  }

  /** The key of the source's build, without building it. */
  async keyOf(source: Source, variant?: Variant): Promise<string> {
    return this.#keyOf(await planBuild(source, variant, this));
  }

  toolOf(languageId: string): Promise<Tool> {
    const { tool } = languageNamed(this.languages, languageId);
    if (!tool) throw new JudgeFault('toolchain', `${languageId} has no toolchain`);
    return remember(this.#tools, languageId, () => this.find(tool, languageId));
  }

  find(spec: ToolSpec, languageId: string): Promise<Tool> {
    return findTool(spec, languageId, this.settings.signal);
  }

  async prepare(name: string, steps: Steps): Promise<string> {
    const key = keyOfSteps(steps);
    const run = (folder: string): Promise<void> => this.#announce(`the ${name}`, this.#run(steps, folder));
    const make = async (): Promise<string> => {
      try {
        return (await cachedFolder('shared', key, run)).path;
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

  async prepareAhead(name: string, steps: Steps): Promise<void> {
    const key = keyOfSteps(steps);
    if (readRecord('prepared-ahead', key)) return;
    writeRecord('wanted', key, true);
    await this.prepare(name, steps);
    writeRecord('prepared-ahead', key, true);
  }

  /** What a program that uses these tools may read. */
  readableFor(tools: readonly Tool[], extra: readonly string[] = []): string[] {
    const roots = [...tools.flatMap((tool) => tool.roots), ...extra, ...this.settings.readable];
    return remember(this.#readable, roots.join('\n'), () => readablePaths(roots, realPaths([...this.#secrets])));
  }

  async #oddSpaceBehind(complaint: string, source: Source, variant?: Variant): Promise<string | undefined> {
    const text = withPlainSpaces(source.text);
    if (text === source.text) return undefined;
    const mended = await this.#build({ ...source, text, bytes: Buffer.from(text) }, variant);
    const isInnocent = !mended.ok && withPlainSpaces(mended.message) === withPlainSpaces(complaint);
    return isInnocent ? undefined : blameOddSpace(source.name, source.text, complaint);
  }

  async #requireWorkingToolchain({ language, variant }: Source): Promise<void> {
    const { id, name, emptyProgram: text } = language;
    if (text === undefined) return;
    const source = { name: 'empty', language, text, bytes: Buffer.from(text), companions: {}, variant };
    const control = await remember(this.#controls, keyOf(id, variant?.flags), () => this.#build(source));
    if (control.ok) return;
    const confined = this.pool.sandbox.enabled ? ', whose "readable" opens a folder to a confined toolchain' : '';
    throw new UsageError(
      'missing-toolchain',
      `the ${name} toolchain cannot build even an empty program${variant?.isLocal ? ' with --debug' : ''}: mend it, or languages.${id} in judge.config.json${confined}\n${control.message}`,
    );
  }

  #keyOf({ source, flags, recipe }: Plan): string {
    // An unconfined build may have included any file, so a confined run must not reuse it.
    const { enabled, disable } = this.pool.sandbox;
    return keyOf(
      source.language.id,
      flags,
      keyOfSteps(recipe),
      enabled,
      disable,
      ...(source.savedAs || source.entrypoint ? [recipe.main, source.entrypoint] : []),
    );
  }

  async #build(source: Source, variant?: Variant): Promise<Build> {
    const plan = await planBuild(source, variant, this);
    const { recipe, flags, defines } = plan;
    const key = this.#keyOf(plan);
    try {
      const make = (folder: string): Promise<string> => this.#announce(source.name, this.#make(source, recipe, folder));
      const { path, meta } = await cachedFolder('builds', key, make);
      const built = { folder: path, entry: meta, tools: recipe.tools, flags, defines };
      return { ok: true, program: createProgram(plan, key, built, this) };
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
      return { ok: false, message: restoreNames(error.message, recipe.main, source) };
    }
  }

  async #announce<T>(name: string, work: Promise<T>): Promise<T> {
    this.#underWay.push(name);
    this.settings.onBuilding?.([...this.#underWay]);
    try {
      return await work;
    } finally {
      this.#underWay.splice(this.#underWay.indexOf(name), 1);
      this.settings.onBuilding?.([...this.#underWay]);
    }
  }

  /** Returns the program's entry. */
  async #make(source: Source, recipe: Recipe, folder: string): Promise<string> {
    if (!(await this.#tryShortcut(recipe, folder))) await this.#run(recipe, folder);
    const start = source.entrypoint ?? recipe.main;
    const entry = recipe.entry ? recipe.entry(folder) : statOf(join(folder, start)) && start;
    if (!entry) throw new BuildFailure(`${source.entrypoint ?? source.name} has no main method to start`);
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

  #run(steps: Steps & Pick<Recipe, 'libraries'>, folder: string, alsoReadable: string[] = []): Promise<void> {
    const isOpen = (library: string): boolean => ![...this.#secrets].some((secret) => isInside(library, secret));
    const roots = [...(steps.readable ?? []), ...(steps.libraries?.filter(isOpen) ?? [])];
    return runSteps(this.pool, steps, [...this.readableFor(steps.tools, roots), ...alsoReadable], folder);
  }
}
