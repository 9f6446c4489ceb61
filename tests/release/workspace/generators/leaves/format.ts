import { defineFormat, int } from 'local-judge/format';

export default defineFormat((input) =>
  input
    .line({ t: int(1, 50) })
    .repeat('tests', 't', (test) => test.line({ n: int(2, 1000) }).tree('edges', 'n', { weight: int(1, 1e9) }), {
      maxSum: { n: 1000 },
    }),
);
