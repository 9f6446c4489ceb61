import { textOf } from '../../base/content.ts';
import type { Counter } from '../types.ts';
import { runtimeFile } from './runtime.ts';

const LLVM_HOOKS = ['-sanitizer-coverage-level=3', '-sanitizer-coverage-trace-pc'];

/** `id` is the language whose compiler builds the program. */
export function cFamilyCounter(id: string): Counter {
  return nativeCounter(id, (link, isClang) => [
    '-fsanitize-coverage=trace-pc',
    '-U_FORTIFY_SOURCE',
    ...(isClang ? ['-fno-sanitize-link-runtime'] : []),
    ...link,
  ]);
}

export const rustCounter: Counter = nativeCounter('c', (link) => [
  '-Cpasses=sancov-module',
  ...LLVM_HOOKS.map((flag) => `-Cllvm-args=${flag}`),
  ...link.map((flag) => `-Clink-arg=${flag}`),
]);

function nativeCounter(compilerId: string, flagsFor: (link: string[], isClang: boolean) => string[]): Counter {
  return {
    stepsPerMs: 300_000,
    startupMs: 5,
    byteMs: 5e-5,
    async build(source, tools) {
      const compiler = await tools.toolOf(compilerId);
      const runtime = runtimeFile('steps.c');
      // Built apart, so that it does not count itself. The library copies memory before a stack can be protected.
      const folder = await tools.prepare('step counter', {
        tools: [compiler],
        files: { 'steps.c': runtime, 'out/': Buffer.alloc(0) },
        attempts: [
          [compiler.path, '-xc', '-O2', '-fPIE', '-fno-stack-protector', '-c', 'steps.c', '-o', 'out/steps.o'],
        ],
      });
      const wrapped = textOf(runtime).match(/(?<=^WRAP\(|void __wrap_)\w+/gm) ?? [];
      const link = [`-Wl,${folder}/steps.o`, `-Wl,${wrapped.map((name) => `--wrap=${name}`).join(',')}`];
      const flags = flagsFor(link, compiler.version.includes('clang'));
      const build = await tools.build(source, { flags, readable: [folder] });
      return build.ok ? build.program : undefined;
    },
  };
}
