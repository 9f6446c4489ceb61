import type { Content } from '../../base/content.ts';
import type { SourceRef } from '../../language/types.ts';
import type { Group } from '../../problem/declarations.ts';
import type { NearMiss } from '../edit/aimed.ts';
import type { Extent } from '../edit/measure.ts';
import type { InputGenerator } from '../generator.ts';

/** Why an input is invalid. */
export interface Flaw {
  line?: number;
  message: string;
}

/**
 * Why an input is taken to be valid: the user's description allows it, a validator accepts it, a generator printed it,
 * it fits a statement that was wholly read, or it only looks like the examples and what was read.
 */
export type Basis = 'described' | 'validated' | 'generated' | 'read' | 'guessed';

/** Whether such an input may decide a verdict, or be saved as a case that will. */
export function isTrusted(basis: Basis): boolean {
  return basis !== 'read' && basis !== 'guessed';
}

/**
 * An input to try. If it has no answer yet, the reference gives one when its turn comes. It has an
 * extent where its parts are known, and a size where those have lengths.
 */
export interface Candidate extends Partial<Extent> {
  input: Buffer;
  basis: Basis;
  answer?: Buffer;
  /** It is a stored case, whose answer, if it has one, stands. */
  isStored?: boolean;
  /** It is dear for the reference, and its turn has come. */
  isDeferred?: boolean;
  /** The generator program that printed it, if one did. */
  printedBy?: SourceRef;
}

/** A family of inputs. Without a size it is a program, which chooses its own sizes and is named by its file. */
export interface GeneratorInfo extends Partial<Pick<InputGenerator, 'size' | 'params'>> {
  name: string;
  kind: 'random' | 'worst';
  isLearned?: boolean;
  /** A boundary case or a killer, which the setter did not write. */
  added?: boolean;
  /** False if its size means nothing. */
  scales?: boolean;
  /** What its size means in a recipe with `inStep`; absent if that changes nothing. */
  inStep?: Scale;
}

/** The longest of the lengths that grow in step. */
export interface Scale {
  name: string;
  max: number;
  /** Set if each input holds a single test, where it may hold this many. */
  mostTests?: number;
}

export type SizedGenerator = GeneratorInfo & Pick<InputGenerator, 'size' | 'params'>;

/** The sizes that inputs can have, and the generators that take one. */
export interface Sizes {
  generators: SizedGenerator[];
  minSize: number;
  maxSize: number;
  /** The limits that a suite is to reach, such as `n = 2e5`. */
  goals: string[];
}

/** Which input to make. The same recipe gives the same bytes on any machine. */
export interface InputRecipe {
  generator: string;
  seed: string;
  /** A program takes none. */
  size?: number;
  params?: Record<string, number>;
  /** All long lengths take the same share of their range, where otherwise the size is only a cap on each. */
  inStep?: boolean;
  /** In place of the generator's own style: every length at the size, and numbers no further from zero than this. */
  magnitude?: number;
  /** A validator has rejected what this recipe first gave. */
  isRetry?: boolean;
  /** The generator is that of this group's narrower input. */
  group?: Group;
}

/** A generated case of the suite. */
export interface PlannedInput extends InputRecipe {
  name: string;
  kind: 'random' | 'worst';
  basis: Basis;
  /** Nobody asked for this very case, so the suite can do without it. */
  isOptional?: boolean;
  /** The limit that it is there to reach, if no other case does. */
  goal?: string;
}

/** An input that has been made, with what is known of its size. */
export interface MadeInput {
  input: Content;
  size?: number;
  /** The stated limits that it reaches. */
  reached?: string[];
  /** It rests on the judge's own draws, which another version of the judge may change. */
  isDrawn?: boolean;
}

export interface StreamSettings {
  seed: string;
  maxSize?: number;
  /** Only inputs that are smaller than this one. */
  below?: Buffer;
}

/** A step from a valid input, by `Format.mutate`. */
export interface Change {
  text: string;
  edits: number;
  maxSize: number;
  hints?: string[];
  miss?: NearMiss;
}

/** Starting a run costs about as much as this many bytes of input. */
export const RUN_BYTES = 2000;

/** Of the judge's own draws: ever more from the least upwards, the cases of the suite, and large ones at random. */
export type Tier = 'small' | 'suite' | 'large';

/** The valid inputs of one origin, in the order of the calls to `next`. */
export interface InputStream {
  kind: Tier | 'printed' | 'edited' | 'guided' | 'dear';
  /** It has nothing now, and may have later. */
  isIdle?: boolean;
  /** Its next inputs are likely to do what small random ones do not. */
  isPromising?: boolean;
  /** Builds what it needs, which does not count against its share of the time. */
  prepare?(): Promise<void>;
  /** The next few new inputs, perhaps none; undefined once there will be no more. */
  next(): Promise<Candidate[] | undefined>;
  /** The valid, new inputs among those that these changes give. */
  neighbours?(changes: readonly Change[]): Promise<Candidate[]>;
  /** What the stream noticed about its generators, in sentences. */
  warnings?(): Promise<string[]>;
  close(): Promise<void>;
}

/** The valid steps from a failing input down to a smallest one. */
export interface Shrinking {
  /** The next input to try, given whether the last one failed; undefined at the fixed point. */
  next(lastFailed: boolean): Promise<Candidate | undefined>;
  close(): void;
}

export function describeFlaw(place: string, { line, message }: Flaw): string {
  return `${place}${line ? ` line ${line}` : ''}: ${message}`;
}
