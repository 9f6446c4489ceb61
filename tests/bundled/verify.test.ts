import { expect, test } from 'vitest';
import { json, ROOT } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

test.for(['rectangle-escape', 'break-the-wall', 'range-sum-2d'])(
  '%s has its recorded hashes, reaches every bound, and each solution gets its declared verdict',
  { timeout: 480_000 },
  async (id, context) => {
    needs(context, 'g++', 'javac', 'python3');
    const { problems } = await json(ROOT, ['verify', id]);
    const [{ checks, quality }] = problems;
    expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
    expect(checks.map(({ name }) => name)).toEqual(expect.arrayContaining(['hashes', 'brute force', 'Accepted.java']));
    expect(quality.unreachedBounds).toEqual([]);
  },
);
