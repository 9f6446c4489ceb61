import { readFileSync, writeFileSync } from 'node:fs';
import type { Outcome } from '../../check/outcome.ts';
import type { Format, InputGenerator } from '../../format/index.ts';
import { planSuite } from '../../format/plan.ts';
import type { InputRecipe, LoadedModules } from './loaded.ts';

/** Text, or the file that holds it: big texts need not pass through the main thread. */
export type Text = string | { path: string };

export interface GeneratorInfo extends Pick<InputGenerator, 'size' | 'params'> {
  name: string;
  kind: 'random' | 'worst';
}

export type Picture = NonNullable<ReturnType<Format['picture']>>;

/** What the main thread may ask of a problem's modules. Other jobs add their own calls in worker.ts. */
export const problemCalls = {
  describe(modules: LoadedModules): { generators: GeneratorInfo[]; minSize: number; maxSize: number } {
    const generators = modules
      .generators()
      .map(({ name, kind, generator: { size, params } }) => ({ name, kind, size, params }));
    return { generators, minSize: modules.format().minSize, maxSize: modules.format().maxSize };
  },

  plan: (modules: LoadedModules): (InputRecipe & { name: string })[] => planSuite(modules.generators()),

  make: (modules: LoadedModules, recipe: InputRecipe): string => modules.print(modules.make(recipe)),

  makeFile(modules: LoadedModules, recipe: InputRecipe, path: string): void {
    writeFileSync(path, modules.print(modules.make(recipe)));
  },

  solve(modules: LoadedModules, input: Text, role: 'reference' | 'brute'): { output: string; ms: number } {
    const text = read(input);
    const started = performance.now();
    return { output: modules.solve(text, role), ms: performance.now() - started };
  },

  check: (modules: LoadedModules, input: Text, output: Text, answer: Text): Outcome =>
    modules.check({ input: read(input), output: read(output), answer: read(answer) }),

  validate: (modules: LoadedModules, input: Text): ReturnType<Format['validate']> =>
    modules.withFormat((format) => format.validate(read(input))),

  /** These three take a valid input. */
  picture: (modules: LoadedModules, input: Text): Picture | undefined =>
    modules.withFormat((format) => format.picture(format.parse(read(input)))),

  bounds: (modules: LoadedModules, input: Text): ReturnType<Format['bounds']> =>
    modules.withFormat((format) => format.bounds(format.parse(read(input)))),

  dimension: (modules: LoadedModules, input: Text): number =>
    modules.withFormat((format) => format.dimension(format.parse(read(input)))),
};

export function read(text: Text): string {
  return typeof text === 'string' ? text : readFileSync(text.path, 'utf8');
}
