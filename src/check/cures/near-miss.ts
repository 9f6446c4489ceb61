import { bytesOf, type Content, sizeOf } from '../../base/content.ts';
import { KIB } from '../../base/units.ts';
import { type Comparison, isTolerant } from '../comparison.ts';

/** A wrong output, and the pair of tokens at which it first went wrong. */
export interface Mismatch {
  answer: Content;
  output: Content;
  comparison: Comparison;
  expected: string;
  found: string;
  /** Whether the whole of an output would pass under a comparison. */
  passes(output: Content, comparison: Comparison): boolean;
}

const TOLERANCES = ['1e-6', '1e-5', '1e-4'];
const FRACTION = /^[-+]?\d*(\.\d*|(\.\d*)?e[-+]?\d+)$/i;
const PROMPTS = /^.*[:?>：][ \t]*/gm;
const PROMPTED_BYTES = 64 * KIB;

/** What would make the output pass, where that is a flag or one small habit. A flag is tried before it is named. */
export function cureFor(mismatch: Mismatch): string | undefined {
  return letterCaseCure(mismatch) ?? toleranceCure(mismatch) ?? promptCure(mismatch) ?? likelyPrompt(mismatch);
}

function letterCaseCure({ output, comparison, expected, found, passes }: Mismatch): string | undefined {
  if (expected.toLowerCase() !== found.toLowerCase() || !passes(output, { ...comparison, ignoreCase: true }))
    return undefined;
  return 'only letter case differs: if the problem takes either, pass --ignore-case';
}

function toleranceCure({ output, comparison, expected, found, passes }: Mismatch): string | undefined {
  if (isTolerant(comparison) || !(FRACTION.test(expected) || FRACTION.test(found))) return undefined;
  const enough = TOLERANCES.find((tolerance) =>
    passes(output, { ...comparison, absoluteTolerance: Number(tolerance), relativeTolerance: Number(tolerance) }),
  );
  return enough && `every number is within ${enough}: if the problem allows an error, pass --compare float:${enough}`;
}

/** Something else is wrong too, so this one is not certain. */
function likelyPrompt({ expected, found }: Mismatch): string | undefined {
  const isLikely = /^\p{L}+[:?：]/u.test(found) && /^[-+]?\d/.test(expected);
  return isLikely ? 'if that is a prompt, leave it out: a judge reads all that is printed' : undefined;
}

function promptCure({ answer, output, comparison, found, passes }: Mismatch): string | undefined {
  if (!/[\p{L}>]/u.test(found) || Math.max(sizeOf(answer), sizeOf(output)) > PROMPTED_BYTES) return undefined;
  const spaced = (content: Content): string => bytesOf(content).toString().trim().replace(/\s+/g, ' ');
  const [printed, wanted] = [spaced(output), spaced(answer)];
  const endsWithAnswer = wanted !== '' && printed.endsWith(wanted);
  // "NO YES" ends with "YES" too, and is simply wrong.
  const isPrompt = endsWithAnswer && /([:?>：]|\b(enter|input|type)\b.* ) ?$/i.test(printed.slice(0, -wanted.length));
  const bare = Buffer.from(bytesOf(output).toString().replace(PROMPTS, ''));
  if (!isPrompt && !(wanted !== '' && passes(bare, { ...comparison, spacing: 'any' }))) return undefined;
  return 'the right answer follows a prompt or a label: a judge reads all that is printed, so print the answer alone';
}
