import { defineFormat, int, position } from 'local-judge/format';

export default defineFormat((input) =>
  input
    .line({ n: int(1, 300), m: int(1, 300) })
    .matrix('table', 'n', 'm', int(-10_000, 10_000))
    .line({ k: int(1, 10_000) })
    .records('queries', 'k', {
      i: position('n'),
      j: position('m'),
      x: position('n', { from: 'i' }),
      y: position('m', { from: 'j' }),
    }),
);
