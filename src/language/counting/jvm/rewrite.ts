import { decode, encode } from './bytecode.ts';
import { Constants, doubleWords, words } from './constants.ts';
import { EXTRA_STACK, Probes } from './probes.ts';

/**
 * A class file that counts its own steps. It has lost its stack maps, so it must run unverified.
 * Throws a RangeError if a method outgrows the format.
 */
export function withProbes(file: Buffer, nextSite: () => number): Buffer {
  const constants = new Constants(file);
  const probes = new Probes(constants, nextSite);
  const parts: Buffer[] = [];
  let copied = constants.end;
  let at = constants.end + 8 + 2 * file.readUInt16BE(constants.end + 6);
  const next = (): number => {
    at += 2;
    return file.readUInt16BE(at - 2);
  };
  for (const _ of ['fields', 'methods']) {
    for (let members = next(); members > 0; members--) {
      at += 6;
      for (let attributes = next(); attributes > 0; attributes--) {
        const isCode = constants.text(next()) === 'Code';
        const end = at + 4 + file.readUInt32BE(at);
        if (isCode) {
          const attribute = rewriteCode(file.subarray(at + 4, end), probes);
          parts.push(file.subarray(copied, at), doubleWords(attribute.length), attribute);
          copied = end;
        }
        at = end;
      }
    }
  }
  return Buffer.concat([constants.bytes(), ...parts, file.subarray(copied)]);
}

function rewriteCode(attribute: Buffer, probes: Probes): Buffer {
  const [stack, locals, length] = [attribute.readUInt16BE(0), attribute.readUInt16BE(2), attribute.readUInt32BE(4)];
  const instructions = decode(attribute.subarray(8, 8 + length));
  const starts = new Set([0, ...instructions.flatMap(({ targets }) => targets)]);
  const probed = instructions.map((instruction) => {
    const { before, after, spareLocals } = probes.around(instruction, locals);
    const step = starts.has(instruction.offset) ? [probes.step()] : [];
    return { instruction, before: Buffer.concat([...step, before]), after, spareLocals };
  });

  const offsets = new Map<number, number>();
  const layOut = (moved: (target: number, from: number) => number): Buffer => {
    let offset = 0;
    const parts = probed.flatMap(({ instruction, before, after }) => {
      offsets.set(instruction.offset, offset);
      const at = offset + before.length;
      const bytes = encode(instruction, at, (target) => moved(target, at));
      offset = at + bytes.length + after.length;
      return [before, bytes, after];
    });
    offsets.set(length, offset);
    return Buffer.concat(parts);
  };
  // The first pass only finds where each instruction lands.
  layOut((_, from) => from);
  const moved = (offset: number): number => offsets.get(offset) as number;
  const code = layOut(moved);

  // A handler is three offsets and a type.
  const handlerCount = attribute.readUInt16BE(8 + length);
  const handlers = Array.from({ length: 4 * handlerCount }, (_, index) => {
    const value = attribute.readUInt16BE(10 + length + 2 * index);
    return index % 4 === 3 ? value : moved(value);
  });
  const spareLocals = probed.reduce((most, each) => Math.max(most, each.spareLocals), 0);
  const head = words(stack + EXTRA_STACK, locals + spareLocals, 0, code.length);
  return Buffer.concat([head, code, words(handlerCount, ...handlers, 0)]);
}
