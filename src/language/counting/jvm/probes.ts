import type { Instruction } from './bytecode.ts';
import { type Constants, words } from './constants.ts';
import { type Charge, chargeFor, makesResult } from './library.ts';

export interface Surroundings {
  before: Buffer;
  after: Buffer;
  /** How many local slots they use beyond the method's own. */
  spareLocals: number;
}

/** A probe pushes at most a copy of a value, and its site. */
export const EXTRA_STACK = 3;

const [PUSH_SHORT, LOAD, STORE, DUP, WIDE] = [0x11, 0x15, 0x36, 0x59, 0xc4];
const [INVOKE_FIRST, INVOKE_STATIC, INVOKE_LAST, NEW_ARRAY, NEW_OBJECT_ARRAY] = [0xb6, 0xb8, 0xb9, 0xbc, 0xbd];
const OBJECT = 'Ljava/lang/Object;';
/** The opcodes that load and store a value come in this order of types. */
const SLOT_TYPES = ['I', 'J', 'F', 'D', OBJECT];
const NOTHING = Buffer.alloc(0);

/** The bytecode that calls JudgeSteps. */
export class Probes {
  readonly #constants: Constants;
  readonly #nextSite: () => number;

  constructor(constants: Constants, nextSite: () => number) {
    this.#constants = constants;
    this.#nextSite = nextSite;
  }

  step(): Buffer {
    return this.#call('step', []);
  }

  /** What counts the work that an instruction leaves to the JVM or its library. */
  around({ opcode, bytes }: Instruction, firstSpareLocal: number): Surroundings {
    const method = opcode >= INVOKE_FIRST && opcode <= INVOKE_LAST && this.#constants.method(bytes.readUInt16BE(1));
    const isMaking = method ? makesResult(method) : opcode === NEW_ARRAY || opcode === NEW_OBJECT_ARRAY;
    const after = isMaking ? Buffer.concat([Buffer.of(DUP), this.#call('copy', [OBJECT])]) : NOTHING;
    const charge = method && chargeFor(method);
    if (!method || !charge) return { before: NOTHING, after, spareLocals: 0 };
    const types = [...(opcode === INVOKE_STATIC ? [] : [OBJECT]), ...parameterTypes(method.descriptor)];
    return { before: this.#charging(charge, types, firstSpareLocal), after, spareLocals: 2 * types.length };
  }

  /** Takes the operands off the stack, shows some to JudgeSteps, and puts them all back. */
  #charging([name, ...shown]: Charge, types: string[], firstLocal: number): Buffer {
    const move = (opcode: number) => (operand: number) =>
      Buffer.concat([
        Buffer.of(WIDE, opcode + SLOT_TYPES.indexOf(types[operand] ?? '')),
        words(firstLocal + 2 * operand),
      ]);
    const all = [...types.keys()];
    const shownTypes = shown.map((operand) => types[operand] ?? '');
    return Buffer.concat([
      ...all.toReversed().map(move(STORE)),
      ...shown.map(move(LOAD)),
      this.#call(name, shownTypes),
      ...all.map(move(LOAD)),
    ]);
  }

  #call(name: string, types: string[]): Buffer {
    const method = this.#constants.addMethod({ owner: 'JudgeSteps', name, descriptor: `(${types.join('')}I)V` });
    return Buffer.concat([Buffer.of(PUSH_SHORT), words(this.#nextSite()), Buffer.of(INVOKE_STATIC), words(method)]);
  }
}

/** As `SLOT_TYPES`: booleans, bytes, chars and shorts are ints on the stack. */
function parameterTypes(descriptor: string): string[] {
  const types = descriptor.slice(1, descriptor.indexOf(')')).match(/\[*(L[^;]+;|.)/g) ?? [];
  return types.map((type) => (type.length > 1 ? OBJECT : SLOT_TYPES.includes(type) ? type : 'I'));
}
