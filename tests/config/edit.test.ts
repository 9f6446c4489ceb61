import { expect, test } from 'vitest';
import { withProblemEntry } from '../../src/config/edit.ts';

test.for([
  ['{}', '{\n  "problems": {\n    "b": {}\n  }\n}'],
  ['{\n  "problems": {}\n}\n', '{\n  "problems": {\n    "b": {}\n  }\n}\n'],
  [
    '{\n\t"problems": {\n\t\t"a": {"title":"A"} // slow, so 2 s\n\t}\n}',
    '{\n\t"problems": {\n\t\t"a": {"title":"A"}, // slow, so 2 s\n\t\t"b": {}\n\t}\n}',
  ],
  ['{ "problems": { "a": {} /* x */, }, }', '{ "problems": { "a": {} /* x */,\n  "b": {}\n}, }'],
  ['{\n  "version": 1 // mine\n}', '{\n  "version": 1, // mine\n  "problems": {\n    "b": {}\n  }\n}'],
])('a problem is added to %j, and the rest stays', ([before, after]) => {
  expect(withProblemEntry(before, 'b', {})).toBe(after);
});
