import { join } from 'node:path';
import { expect, test } from 'vitest';
import { which } from '../../src/run/which.ts';
import { ADDITION, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

const PROGRAMS = {
  'busy.sh': '(while :; do :; done) & wait',
  'large.sh': 'for i in 1 2 3; do (x=$(head -c 12000000 /dev/zero | tr "\\0" x); sleep 20; echo $x) & done; wait',
  'files.sh': 'read a b < input.txt; echo $((a + b))',
};

/** Stands in for another kernel: the supervisor is built with a header that changes what its calls answer. */
function judgeWith(header: string) {
  const folder = folderWith({
    ...ADDITION,
    ...PROGRAMS,
    'kernel.h': `#define _GNU_SOURCE\n#include <errno.h>\n#include <unistd.h>\n#include <sys/syscall.h>\n${header}\n`,
    'bin/cc': `#!/bin/sh\nexec ${which('cc')} -include "$(dirname "$0")/../kernel.h" "$@"`,
    'no-namespaces.json': '{"sandbox": {"disable": ["namespaces"]}}',
  });
  const env = { PATH: `${join(folder, 'bin')}:${process.env.PATH}`, JUDGE_CACHE_DIR: join(folder, 'cache') };
  return (...args: string[]) => json(folder, args, { env });
}

test('without lists of children, and with seccomp refusing flags, limits and confinement hold', async (context) => {
  needs(context, 'cc');
  const judge = judgeWith(`#define CHILDREN_FILE "absent"
    #define SECOND(first, second, ...) second
    #define syscall(number, ...) (number == SYS_seccomp && (long)SECOND(__VA_ARGS__, 0) ? (errno = EINVAL, -1L) : syscall(number, __VA_ARGS__))`);
  for (const config of [[], ['--config', 'no-namespaces.json']]) {
    const caseOf = async (...args: string[]) => (await judge(...args, '--cases', 't', ...config)).cases[0];
    expect((await caseOf('busy.sh', '--time-limit', '200ms')).message).toContain('CPU time');
    expect((await caseOf('large.sh', '--memory-limit', '30', '--time-limit', '10')).verdict).toBe('MLE');
    expect((await caseOf('files.sh')).verdict).toBe('AC');
  }
  expect((await judge('doctor')).runner.seccomp).toBe((await json(folderWith(), ['doctor'])).runner.seccomp);
});

test('without /proc, doctor and the report say what is not watched', async (context) => {
  needs(context, 'cc');
  const judge = judgeWith('#define readlink(...) -1');
  const { runner } = await judge('doctor');
  expect(runner.protections).toContainEqual(expect.objectContaining({ name: 'processes', active: false }));
  const result = await judge('busy.sh', '--cases', 't', '--time-limit', '200ms', '--config', 'no-namespaces.json');
  expect(result.verdict).toBe('TLE');
  expect(result.warnings.join()).toContain('stopped by wall time');
});
