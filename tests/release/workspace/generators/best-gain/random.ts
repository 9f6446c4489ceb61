import { generator } from 'local-judge/format';
import format from './format.ts';

export const fewPrices = generator(format, {
  params: { top: { min: 1, max: 9, integer: true } },
  make: (rng, n, { top }) => ({ n, prices: Array.from({ length: n }, () => rng.int(1, top)) }),
});
