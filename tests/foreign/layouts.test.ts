import { expect, test } from 'vitest';
import { compareOutputs } from '../../src/check/compare.ts';

test.for([
  ['boj', '  *\n **\n', '*\n**\n', 'WA'],
  ['boj', '1 2\n3\n', '1\n2 3', 'AC'],
  ['boj', '1 2\n3\n', '1 2 \n3 \n\n', 'AC'],
  ['boj', '1 2\n', '1 \n2\n', 'WA'],
  ['boj', '1 2\n3\n', '1  2\n3\n', 'WA'],
  ['boj', '1\n2\n3\n', '1 2 \n3\n', 'WA'],
  ['boj-trimmed', '1\n2\n3\n', '1 2  \r\n3\n', 'AC'],
  ['boj-trimmed', '  *\n **\n', '*\n**\n', 'WA'],
  ['words', '1 2\n3\n', ' 1\t 2 \r\n3\n\n', 'AC'],
  ['words', '1 2\n3\n', '1\n2\n3\n', 'WA'],
  ['words', '1\n2\n', '\n1\n2\n', 'WA'],
] as const)('under %s, the answer %j makes %j %s', ([spacing, answer, output, verdict]) => {
  expect(compareOutputs(Buffer.from(answer), Buffer.from(output), { spacing }).verdict).toBe(verdict);
});
