import { basename } from 'node:path';
import { type Content, moveTo } from '../base/content.ts';
import { UsageError } from '../base/errors.ts';
import { packagePath } from '../base/installation.ts';
import { once } from '../base/memo.ts';
import { hashContent } from '../cache/hash.ts';
import type { QuickSettings } from '../language/quick-program.ts';
import type { ProblemPrograms } from '../problem/programs.ts';
import type { Problem } from '../problem/types.ts';
import { alternating } from './alternating.ts';
import { DescribedInputs } from './described.ts';
import { invalidPrint, planPrinted } from './printed.ts';
import { PrintedStream } from './printed-stream.ts';
import type {
  Flaw,
  GeneratorInfo,
  InputRecipe,
  InputStream,
  PlannedInput,
  Shrinking,
  StreamSettings,
} from './types.ts';
import { Validators } from './validators.ts';

/** A problem's inputs, whatever their origin. Every job gets them here, and all that it gets is valid. */
export class Inputs {
  /** The user has described them. */
  readonly isDescribed: boolean;
  /** Something can tell a valid input from an invalid one. */
  readonly canValidate: boolean;
  readonly #problem: Problem;
  readonly #programs: ProblemPrograms;
  readonly #validators: Validators;

  constructor(programs: ProblemPrograms) {
    this.#problem = programs.problem;
    this.#programs = programs;
    this.#validators = new Validators(programs);
    this.isDescribed = Boolean(this.#problem.modules.format);
    this.canValidate = this.isDescribed || this.#validators.exist;
  }

  /** What can be done with the parts of an input known: sizing, measuring, varying and drawing it. */
  readonly described = once(
    async (): Promise<DescribedInputs | undefined> =>
      this.isDescribed ? new DescribedInputs(this.#programs.modules.remote(), this.#validators) : undefined,
  );

  /** For jobs that choose the size of their inputs. `purpose` is a verb, such as "scale". */
  async requireDescribed(purpose: string): Promise<DescribedInputs> {
    const described = await this.described();
    if (described) return described;
    const { id, origin } = this.#problem;
    const step =
      origin === 'workspace' ? `describe its input in generators/${id}/format.ts` : 'make one that has with judge new';
    throw new UsageError('no-format', `${id} has no format.ts, so there is nothing to ${purpose}: ${step}`);
  }

  /** Why an input breaks the description or a validator; undefined if it is valid. */
  async validate(input: Content, validatorArgs?: string[]): Promise<Flaw | undefined> {
    return (await this.flawInLayout(input)) ?? this.#validators.flawIn(input, validatorArgs);
  }

  /** Asks the user's description alone, which builds nothing. */
  async flawInLayout(input: Content): Promise<Flaw | undefined> {
    return this.isDescribed ? (await this.described())?.flawIn(input) : undefined;
  }

  async generators(): Promise<GeneratorInfo[]> {
    const sized = (await (await this.described())?.sizes())?.generators ?? [];
    const programs = this.#problem.generators.map(
      ({ path }): GeneratorInfo => ({ name: basename(path), kind: 'random' }),
    );
    return [...sized, ...programs];
  }

  /** Whether the suite has generated cases. */
  get canPlan(): boolean {
    return this.isDescribed || this.#problem.generators.length > 0;
  }

  /** The suite's generated cases, small to large. */
  async plan(seed?: string): Promise<PlannedInput[]> {
    const sized = (await (await this.described())?.plan(seed)) ?? [];
    return [
      ...sized.filter(({ kind }) => kind === 'random'),
      ...planPrinted(this.#problem.generators, seed),
      ...sized.filter(({ kind }) => kind === 'worst'),
    ];
  }

  /** In the file `path`, if one is given. Undefined if the validators reject all that the recipe gives. */
  async make(recipe: InputRecipe, path?: string): Promise<Content | undefined> {
    const program = this.#problem.generators.find((ref) => basename(ref.path) === recipe.generator);
    if (!program) return (await this.described())?.make(recipe, path);
    const input = await this.#programs.generate(program, [recipe.seed]);
    const flaw = await this.validate(input);
    if (flaw) throw invalidPrint(program, input, flaw);
    if (path === undefined) return input;
    moveTo(path, input);
    return { path };
  }

  /** The inputs of a hunt. `from` keeps to the description, or to the generator programs. */
  async stream(settings: StreamSettings, quick: QuickSettings, from?: 'described' | 'printed'): Promise<InputStream> {
    const described = from === 'printed' ? undefined : await this.described();
    const prints = from !== 'described' && this.#problem.generators.length > 0;
    return alternating([
      ...(described ? [await described.stream(settings)] : []),
      ...(prints ? [new PrintedStream(this.#programs, settings, quick)] : []),
    ]);
  }

  /** Undefined if nothing tells how to make this input smaller. */
  async shrink(input: Buffer): Promise<Shrinking | undefined> {
    return (await this.described())?.shrink(input);
  }

  /** Changes with anything that would change the inputs that are made. */
  async key(): Promise<unknown> {
    const programs = this.#programs;
    return [
      this.isDescribed && [
        (await programs.modules.bundle())?.key,
        hashContent({ path: packagePath('dist/thread.cjs') }),
      ],
      await Promise.all(this.#problem.generators.map(async (ref) => [basename(ref.path), await programs.keyOf(ref)])),
      await this.#validators.key(),
    ];
  }
}
