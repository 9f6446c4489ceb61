import { doubleWords } from './constants.ts';

export interface Instruction {
  offset: number;
  opcode: number;
  bytes: Buffer;
  /** The offsets to which it may jump. A switch's default comes first. */
  targets: number[];
}

const [IINC, TABLE_SWITCH, LOOKUP_SWITCH, WIDE, GOTO_WIDE] = [0x84, 0xaa, 0xab, 0xc4, 0xc8];

/** The opcodes that are longer than one byte, as ranges. */
const LENGTHS: [first: number, last: number, bytes: number][] = [
  [0x10, 0x10, 2],
  [0x11, 0x11, 3],
  [0x12, 0x12, 2],
  [0x13, 0x14, 3],
  [0x15, 0x19, 2],
  [0x36, 0x3a, 2],
  [0x84, 0x84, 3],
  [0x99, 0xa8, 3],
  [0xa9, 0xa9, 2],
  [0xb2, 0xb8, 3],
  [0xb9, 0xba, 5],
  [0xbb, 0xbb, 3],
  [0xbc, 0xbc, 2],
  [0xbd, 0xbd, 3],
  [0xc0, 0xc1, 3],
  [0xc5, 0xc5, 4],
  [0xc6, 0xc7, 3],
  [0xc8, 0xc9, 5],
];

export function decode(code: Buffer): Instruction[] {
  const instructions: Instruction[] = [];
  for (let offset = 0; offset < code.length; offset += instructions.at(-1)?.bytes.length ?? 1) {
    const opcode = code.readUInt8(offset);
    const { length, jumps } = isSwitch(opcode) ? readSwitch(code, offset) : readPlain(code, offset);
    const targets = jumps.map((jump) => offset + jump);
    instructions.push({ offset, opcode, bytes: code.subarray(offset, offset + length), targets });
  }
  return instructions;
}

/** The instruction as it must be at `offset`, with its targets moved. Throws a RangeError if a jump is too long. */
export function encode(instruction: Instruction, offset: number, moved: (target: number) => number): Buffer {
  const { opcode, bytes, targets } = instruction;
  const jumps = targets.map((target) => moved(target) - offset);
  if (isSwitch(opcode)) {
    const table = Buffer.from(bytes.subarray(1 + paddingAt(instruction.offset)));
    for (const [index, jump] of jumps.entries()) table.writeInt32BE(jump, placeOfJump(opcode, index));
    return Buffer.concat([Buffer.of(opcode), Buffer.alloc(paddingAt(offset)), table]);
  }
  const [jump] = jumps;
  if (jump === undefined) return bytes;
  if (opcode === GOTO_WIDE) return Buffer.concat([Buffer.of(opcode), doubleWords(jump)]);
  const short = Buffer.from(bytes);
  short.writeInt16BE(jump, 1);
  return short;
}

function readPlain(code: Buffer, offset: number): { length: number; jumps: number[] } {
  const opcode = code.readUInt8(offset);
  if (opcode === WIDE) return { length: code[offset + 1] === IINC ? 6 : 4, jumps: [] };
  const length = LENGTHS.find(([first, last]) => opcode >= first && opcode <= last)?.[2] ?? 1;
  const isJump = (opcode >= 0x99 && opcode <= 0xa8) || (opcode >= 0xc6 && opcode <= GOTO_WIDE);
  return { length, jumps: isJump ? [code.readIntBE(offset + 1, length - 1)] : [] };
}

function readSwitch(code: Buffer, offset: number): { length: number; jumps: number[] } {
  const opcode = code.readUInt8(offset);
  const table = offset + 1 + paddingAt(offset);
  const second = code.readInt32BE(table + 4);
  const cases = opcode === TABLE_SWITCH ? code.readInt32BE(table + 8) - second + 1 : second;
  return {
    length: table - offset + (opcode === TABLE_SWITCH ? 12 + 4 * cases : 8 + 8 * cases),
    jumps: Array.from({ length: cases + 1 }, (_, index) => code.readInt32BE(table + placeOfJump(opcode, index))),
  };
}

function placeOfJump(opcode: number, index: number): number {
  if (index === 0) return 0;
  return opcode === TABLE_SWITCH ? 8 + 4 * index : 4 + 8 * index;
}

function isSwitch(opcode: number): boolean {
  return opcode === TABLE_SWITCH || opcode === LOOKUP_SWITCH;
}

/** A switch's table begins at a multiple of four. */
function paddingAt(offset: number): number {
  return 3 - (offset % 4);
}
