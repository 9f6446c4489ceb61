import { defineFormat, int, position, string } from 'local-judge/format';

export default defineFormat((input) =>
  input
    .line({ owner: string('a-z', 1, 8), n: int(1, 500), q: int(1, 500) })
    .array('a', 'n', int(-1000, 1000))
    .operations('commands', 'q', {
      set: { i: position('n'), x: int(-1000, 1000) },
      get: { i: position('n') },
      sum: { l: position('n'), r: position('n', { from: 'l' }) },
    }),
);
