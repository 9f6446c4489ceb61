import type { Limit } from '../bound.ts';
import { bigintBetween } from '../values/bigint.ts';
import { decimalBetween } from '../values/decimal.ts';
import { between } from '../values/int.ts';
import type { AnyItem } from '../values/item.ts';
import { stringOf } from '../values/string.ts';
import type { Quantity } from './arithmetic.ts';

/** A value whose kind is known, and whose bounds are left to the limits. */
export interface OpenItem extends AnyItem {
  /** Where the text declares it. */
  readonly at: number | undefined;
  close(min: Limit<Quantity>, max: Limit<Quantity>, isHuge: boolean): AnyItem;
}

const UNKNOWN: Limit = { label: '?', field: undefined, constant: false, of: () => 1 };

export function isOpen(item: AnyItem): item is OpenItem {
  return 'close' in item;
}

export function openInteger(at: number | undefined): OpenItem {
  const whole = (limit: Limit<Quantity>, round: (value: number) => number): Limit<Quantity> => ({
    ...limit,
    of: (fields) => {
      const value = limit.of(fields);
      return typeof value === 'bigint' ? value : round(value) || 0;
    },
  });
  return open(at, (min, max, isHuge) =>
    isHuge ? bigintBetween(whole(min, Math.ceil), whole(max, Math.floor)) : between(asNumber(min), asNumber(max)),
  );
}

export function openDecimal(digits: number, at: number | undefined): OpenItem {
  return open(at, (min, max) => decimalBetween(asNumber(min), asNumber(max), digits));
}

export function openString(letters: string, at: number | undefined): OpenItem {
  const close: OpenItem['close'] = (min, max) =>
    stringOf(letters, asNumber(min), min.label === max.label && min !== UNKNOWN ? undefined : asNumber(max));
  return { ...open(at, close), boundLabels: { min: 'length 0', max: '?' } };
}

function open(at: number | undefined, close: OpenItem['close']): OpenItem {
  return { ...close(UNKNOWN, UNKNOWN, false), asWord: undefined, restOfLine: false, at, close };
}

export function asNumber(limit: Limit<Quantity>): Limit {
  return { ...limit, of: (fields) => Number(limit.of(fields)) };
}
