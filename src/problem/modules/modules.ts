import { Interrupted } from '../../base/errors.ts';
import { once } from '../../base/memo.ts';
import type { ModulePaths } from '../types.ts';
import { type Bundle, bundleModules } from './bundle.ts';
import type { Call } from './serve.ts';
import type { ModuleThread } from './thread.ts';

/** A set of the thread's calls as the main thread sees them, without their first argument. */
export type Remote<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (context: never, ...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

/** A problem's own TypeScript. Its thread starts at the first call, and again after a failure. */
export class Modules {
  readonly #paths: ModulePaths;
  readonly #patienceMs: number;
  #thread: ModuleThread | undefined;
  #isClosed = false;

  /** `patienceMs` is how long one call into the problem's code may take. */
  constructor(paths: ModulePaths, patienceMs: number) {
    this.#paths = paths;
    this.#patienceMs = patienceMs;
  }

  /** Undefined if there are no modules. */
  readonly bundle = once(
    async (): Promise<Bundle | undefined> =>
      Object.values(this.#paths).some(Boolean) ? bundleModules(this.#paths) : undefined,
  );

  /** Calls are answered in the order in which they are made. */
  remote<Calls>(description?: string, limits?: string): Remote<Calls> {
    return new Proxy({} as Remote<Calls>, {
      get: (_, name) =>
        name === 'then' ? undefined : (...args: unknown[]) => this.#call([String(name), args, description, limits]),
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#thread?.close();
  }

  readonly #prepared = once(() => Promise.all([this.bundle(), import('./thread.ts')]));

  async #call(call: Call): Promise<unknown> {
    const [bundle, { ModuleThread }] = await this.#prepared();
    if (this.#isClosed) throw new Interrupted();
    if (!this.#thread || this.#thread.hasFailed)
      this.#thread = new ModuleThread(bundle?.path, this.#paths, this.#patienceMs);
    return this.#thread.call(call);
  }
}
