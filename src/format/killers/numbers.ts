import { remember } from '../../base/memo.ts';
import { type Draw, sequence } from '../refit.ts';
import type { Domain } from '../values/item.ts';

const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n, 43n, 47n, 53n];
/** The least Carmichael number, and the least composites that pass Miller and Rabin's test with the usual few bases. */
const PSEUDOPRIMES = [
  ...[561n, 2047n, 1_373_653n, 25_326_001n, 3_215_031_751n, 4_759_123_141n, 2_152_302_898_747n],
  ...[3_474_749_660_383n, 341_550_071_728_321n, 3_825_123_056_546_413_051n],
];
const LEAST_FACTORED = 1e6;
/** Above this a value is a string of digits to a program, and nobody factors it. */
const LARGEST = 2n ** 64n;
/** Enough that remembering answers saves little. */
const MOST_PRIMES = 200;
/** Each test of thousands asks for the same numbers. */
const MOST_REMEMBERED = 100;

type Choices = (max: bigint, count: number) => bigint[];

const known = new Map<Choices, Map<string, bigint[]>>();

/** Whether it has integers large enough for their factors to matter. */
export function mayBeFactored(domain: Domain): boolean {
  return typeof domain.simplest === 'bigint' || (domain.ints?.max ?? 0) >= LEAST_FACTORED;
}

/** Values drawn from those of `choices` that the domain holds; undefined if it holds none. */
export function among(choices: Choices): (count: number, domain: Domain, draw: Draw) => unknown[] | undefined {
  return (count, domain, draw) => {
    const held = heldBy(domain, choices, count, draw);
    return held.length > 0 ? sequence(count, () => draw.rng.pick(held)) : undefined;
  };
}

/** Each is the sum of the two before it, so that no three make a triangle and Euclid's steps are the most. */
export function fibonacciRun(count: number, domain: Domain, draw: Draw): unknown[] | undefined {
  const held = heldBy(domain, fibonacciUpTo, count, draw).reverse();
  return held.length > 0 ? sequence(count, (index) => held[Math.min(index, held.length - 1)]) : undefined;
}

export function largestPrimes(max: bigint, count: number): bigint[] {
  const primes: bigint[] = [];
  for (let each = max; each > 1n && primes.length < count; each--) if (isPrime(each)) primes.push(each);
  return primes;
}

/** The one with the most divisors, the square of a prime, a product of two close primes, and the pseudoprimes. */
export function hardComposites(max: bigint): bigint[] {
  const [first = 1n, second = 1n] = largestPrimes(BigInt(Math.floor(Math.sqrt(Number(max)))), 2);
  const built = [mostDivisible(max, 0, Number.POSITIVE_INFINITY).value, first * first, first * second];
  return [...built, ...built, ...PSEUDOPRIMES];
}

function heldBy(domain: Domain, choices: Choices, count: number, draw: Draw): unknown[] {
  const isBig = typeof domain.simplest === 'bigint';
  if (!isBig && domain.ints === undefined) return [];
  const max = BigInt(domain.extreme('max', draw) as number | bigint);
  const [top, wanted] = [max < LARGEST ? max : LARGEST, count > 1 ? MOST_PRIMES : 1];
  const byTop = remember(known, choices, () => new Map<string, bigint[]>());
  if (byTop.size > MOST_REMEMBERED) byTop.clear();
  const values = max > 1n ? remember(byTop, `${top} ${wanted}`, () => choices(top, wanted)) : [];
  return (isBig ? values : values.map(Number)).filter((value) => domain.fault(value) === undefined);
}

function fibonacciUpTo(max: bigint): bigint[] {
  const run: bigint[] = [];
  for (let [last, next] = [1n, 1n]; last <= max; [last, next] = [next, last + next]) run.push(last);
  return run;
}

/** Such a number has the least primes, with powers that never rise. */
function mostDivisible(max: bigint, primeAt: number, mostPower: number): { value: bigint; divisors: number } {
  const prime = SMALL_PRIMES[primeAt] ?? max + 1n;
  let best = { value: 1n, divisors: 1 };
  for (let [power, factor] = [1, prime]; power <= mostPower && factor <= max; power++, factor *= prime) {
    const rest = mostDivisible(max / factor, primeAt + 1, power);
    if (rest.divisors * (power + 1) > best.divisors)
      best = { value: rest.value * factor, divisors: rest.divisors * (power + 1) };
  }
  return best;
}

/** Miller and Rabin's test, which these bases make exact up to `LARGEST`. */
function isPrime(number: bigint): boolean {
  const divisor = SMALL_PRIMES.find((prime) => number % prime === 0n);
  if (divisor !== undefined) return divisor === number;
  const odd = (number - 1n) / ((number - 1n) & (1n - number));
  return SMALL_PRIMES.every((base) => {
    let value = powerOf(base, odd, number);
    if (value === 1n) return true;
    for (let exponent = odd; exponent < number - 1n; exponent *= 2n, value = (value * value) % number)
      if (value === number - 1n) return true;
    return false;
  });
}

function powerOf(base: bigint, exponent: bigint, modulus: bigint): bigint {
  if (exponent === 0n) return 1n;
  const root = powerOf(base, exponent / 2n, modulus);
  return (root * root * (exponent % 2n === 1n ? base : 1n)) % modulus;
}
