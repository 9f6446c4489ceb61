import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`./src/${path}`, import.meta.url));

export default defineConfig({
  resolve: { alias: { 'local-judge/format': source('format/index.ts'), 'local-judge': source('index.ts') } },
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    // Much of a test's time is spent waiting for a process.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
