import { totalmem } from 'node:os';
import { type Content, discard, headOf } from '../base/content.ts';
import type { Facts, Launch, Run } from '../run/types.ts';
import { type Ruling, ruleOnLimit, ruleOnRun } from '../run/verdict.ts';

const ROOMY_STACK_MIB = 8192;
const ELF_64_LITTLE_ENDIAN = '7f454c460201';
const LOADED_SEGMENT = 1;

/**
 * An array too large to place crashes a program before any of it is in memory: a global one larger than the machine's
 * memory, or a local one larger than the stack. This gives MLE for those, and nothing for any other run.
 */
export async function ruleOnOversize(
  facts: Facts,
  launch: Launch,
  stdin: Content,
  run: (launch: Launch, run: Run) => Promise<Facts>,
): Promise<Ruling | undefined> {
  const { ending, stderr } = facts;
  const { limits, argv } = launch;
  if (ending.kind !== 'signalled' || !(ending.signal === 'SIGSEGV' || stderr.includes('has overflowed its stack')))
    return undefined;
  if (loadedBytesOf(argv[0] ?? '') > totalmem()) return ruleOnLimit('memory', limits);
  // A runner that cannot measure memory would not stop a runaway recursion either.
  if (facts.peakKiB === null) return undefined;

  const again = await run({ ...launch, stackMiB: limits.memoryMiB + ROOMY_STACK_MIB }, { stdin });
  discard(again.stdout);
  const ruling = ruleOnRun(again, limits);
  return ruling?.verdict === 'MLE' ? ruling : undefined;
}

/** The size of an executable in memory, its zeroed variables included; 0 if it is not 64-bit ELF. */
function loadedBytesOf(path: string): number {
  const head = headOf({ path }, 4096);
  if (head.length < 64 || head.toString('hex', 0, 6) !== ELF_64_LITTLE_ENDIAN) return 0;
  const [table, entryBytes, count] = [Number(head.readBigUInt64LE(32)), head.readUInt16LE(54), head.readUInt16LE(56)];
  return Array.from({ length: count }, (_, index) => table + index * entryBytes)
    .filter((entry) => entry + 48 <= head.length && head.readUInt32LE(entry) === LOADED_SEGMENT)
    .reduce((sum, entry) => sum + Number(head.readBigUInt64LE(entry + 40)), 0);
}
