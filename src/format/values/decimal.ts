import { type Bound, type Limit, namesIn, toLimit } from '../bound.ts';
import { IntDomain } from './int.ts';
import { type Domain, domainOf, type Item } from './item.ts';
import { numberedDomain } from './numbered.ts';

/** A number with at most `digits` digits after the point. It is printed with all of them. */
export function decimal<Known>(min: Bound<Known>, max: Bound<Known>, digits: number): Item<number, Known> {
  return decimalBetween(toLimit(min), toLimit(max), digits);
}

export function decimalBetween<Known>(low: Limit, high: Limit, digits: number): Item<number, Known> {
  return {
    noun: 'a decimal number',
    digits,
    boundLabels: { min: low.label, max: high.label },
    needs: namesIn(low, high),
    domain: domainOf([low, high], (fields) => decimalDomain(low.of(fields), high.of(fields), digits)),
    parse: (token, strict) => {
      const pattern = strict ? /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/ : /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/;
      return pattern.test(token) ? Number(token) + 0 : undefined;
    },
    print: (value) => value.toFixed(digits),
  };
}

function decimalDomain(min: number, max: number, digits: number): Domain<number> {
  const scale = Number(`1e${digits}`);
  const toNumber = (value: number): number => Math.round(value * scale) + 0;
  const [first, last] = [toNumber(min), toNumber(max)];
  if (!Number.isSafeInteger(first) || !Number.isSafeInteger(last)) {
    throw new RangeError(`decimal() cannot hold ${min} to ${max} with ${digits} digits exactly: use fewer digits`);
  }
  const ints = new IntDomain(first / scale < min ? first + 1 : first, last / scale > max ? last - 1 : last);
  const domain = numberedDomain<number>(ints, {
    toNumber,
    fromNumber: (index) => index / scale,
    fault: (value) => {
      if (typeof value !== 'number' || !(value >= min && value <= max)) {
        return `must be between ${min} and ${max}, found ${value}`;
      }
      if (toNumber(value) / scale === value) return undefined;
      return `must have at most ${digits} digits after the point, found ${value}`;
    },
  });
  domain.within = (low, high) => decimalDomain(Math.max(min, Number(low)), Math.min(max, Number(high)), digits);
  return domain;
}
