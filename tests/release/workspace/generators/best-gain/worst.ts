import { generator } from 'local-judge/format';
import format from './format.ts';

export const falling = generator(format, {
  make: (rng, n) => ({ n, prices: Array.from({ length: n }, (_, day) => 400 * (n - day) + rng.int(0, 500)) }),
});
