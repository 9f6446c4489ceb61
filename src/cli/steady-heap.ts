import { setFlagsFromString } from 'node:v8';

/**
 * Over a long batch V8 lets garbage take 25 MiB more, although nothing is kept. The flags that stop it hold for the
 * whole process, so this is the command's to do, and not the library's.
 */
export function keepHeapSteady(): void {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
  // The launcher stores compiled code at exit, which only a V8 with the same flags accepts.
  process.prependOnceListener('exit', () =>
    setFlagsFromString('--semi-space-growth-factor=2 --heap-growing-percent=0'),
  );
}
