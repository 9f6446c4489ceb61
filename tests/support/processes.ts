import { readdirSync, readFileSync } from 'node:fs';

/** The ids of live processes whose command line holds `mark`, which must be unique to one test. */
export function processesMarked(mark: string) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(mark);
      } catch {
        return false;
      }
    })
    .map(Number);
}

export function parentOf(pid: number) {
  return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
}

/** An argument for `sleep` that no other process has. It ends by itself within a minute. */
export function uniqueSleep() {
  return `50.${String(Math.random()).slice(2, 14)}`;
}
