import { didYouMean } from '../../base/suggest.ts';
import { generator, type InputGenerator } from '../generator.ts';
import type { Format } from '../types.ts';
import { KILLERS, KINDS, type KillerName, kindOf } from './catalog.ts';

/** A generator of known killers, one for each kind of part: `killer(format, 'broom', 'widest')`. */
export function killer<T>(format: Format<T>, ...names: [KillerName, ...KillerName[]]): InputGenerator<T> {
  const known = KINDS.flatMap((kind) => Object.keys(KILLERS[kind]));
  const stranger = names.find((name) => !known.includes(name));
  if (stranger !== undefined) throw new RangeError(`no killer is called ${stranger}${didYouMean(stranger, known)}`);
  const twice = names.find((name, index) => names.findIndex((other) => kindOf(other) === kindOf(name)) < index);
  if (twice !== undefined)
    throw new RangeError(`${twice} and an earlier killer both shape the ${kindOf(twice)}: keep one`);
  return generator(format, { make: (rng, size) => format.random(rng, size, format.styleOf(names)) });
}

/** Any mix of a format's killers. Each kind of part has a parameter that picks one, or with 0 leaves it random. */
export function anyKillers(format: Format): InputGenerator {
  const kinds = Object.entries(format.killers);
  const params = Object.fromEntries(
    kinds.map(([kind, choices]) => [kind, { min: 0, max: choices.length, integer: true, choices }]),
  );
  const family = generator(format, {
    suite: [],
    params,
    make: (rng, size, chosen) => {
      const names = kinds.flatMap(([kind, each]) => each[(chosen[kind] ?? 0) - 1] ?? []);
      return format.random(rng, size, format.styleOf(names));
    },
  });
  return { ...family, params };
}
