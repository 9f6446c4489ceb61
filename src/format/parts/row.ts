import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Refit, sequence, spell } from '../refit.ts';
import { IntDomain } from '../values/int.ts';
import type { AnyItem, Domain } from '../values/item.ts';
import { drawValue } from '../values/sample.ts';
import { readValue, refitValue } from './part.ts';

// These loops run over every cell of the largest inputs, so plain integers get paths of their own.

export function readRow(
  reader: Reader,
  tokens: ArrayLike<string>,
  name: string,
  item: AnyItem,
  domain: Domain,
): unknown[] {
  const row: unknown[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as string;
    const value = item.parse(token, reader.strict);
    const valid = value !== undefined && domain.fault(value) === undefined;
    row.push(valid ? value : readValue(reader, token, `value ${index + 1} of ${name}`, item, domain));
  }
  return row;
}

export function writeRow(row: readonly unknown[], item: AnyItem, separator: string): string {
  if (item.print === String) {
    const digits = row.length > 32 ? writeDigits(row as number[], separator) : undefined;
    if (digits !== undefined) return digits;
  }
  if (row.length > 32) return spell(row.length, (at) => item.print(row[at]) + (at < row.length - 1 ? separator : '\n'));
  let text = '';
  for (let index = 0; index < row.length; index++) {
    if (index > 0) text += separator;
    text += item.print === String ? `${row[index]}` : item.print(row[index]);
  }
  return `${text}\n`;
}

/** The end of a sentence that starts with the row's name. */
export function rowFault(row: readonly unknown[], domain: Domain): string | undefined {
  let index = 0;
  if (domain instanceof IntDomain) {
    const { min, max } = domain;
    for (; index < row.length; index++) {
      const value = row[index];
      if (typeof value !== 'number' || value < min || value > max || !Number.isInteger(value)) break;
    }
  }
  for (; index < row.length; index++) {
    const fault = domain.fault(row[index]);
    if (fault !== undefined) return `[${index}] ${fault}`;
  }
  return undefined;
}

export function refitRow(
  old: readonly unknown[],
  places: readonly number[] | undefined,
  item: AnyItem,
  fields: Fields,
  refit: Refit,
): unknown[] {
  const domain = item.domain(fields);
  if (old.length === 0) return sequence(places?.length ?? 0, () => drawValue(domain, refit.draw));
  const row = places === undefined ? old.slice() : places.map((place) => old[place]);
  if (item.follow === undefined && rowFault(row, domain) === undefined) return row;
  return row.map((value) => refitValue(value, item, domain, fields, refit));
}

function writeDigits(row: readonly number[], separator: string): string | undefined {
  const stride = 1 + separator.length;
  const bytes = Buffer.allocUnsafe((row.length - 1) * stride + 2);
  if (stride > 1) bytes.fill(separator.charCodeAt(0));
  for (let index = 0; index < row.length; index++) {
    const digit = row[index];
    if (typeof digit !== 'number' || digit < 0 || digit > 9) return undefined;
    bytes[index * stride] = 48 + digit;
  }
  bytes[bytes.length - 1] = 10;
  return bytes.toString('latin1');
}
