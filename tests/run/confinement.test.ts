import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, type TestContext, test } from 'vitest';
import { readablePaths } from '../../src/language/readable.ts';
import { ADDITION, BIN, cli, folderWith, json, judgeSource, ROOT, writeFiles } from '../support/cli.ts';
import { processesMarked, uniqueSleep } from '../support/processes.ts';
import { needs, needsThat } from '../support/tools.ts';

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;
const ATTEMPT = (body: string) => `import os, sys\ntry:\n    ${body}\n    print("escaped")\nexcept OSError: print(3)\n`;

// Every guard aims at something that its own test made.
describe.for([
  { title: 'as this user', disable: [], asNobody: false },
  { title: 'without namespaces', disable: ['namespaces'], asNobody: false },
  ...(isRoot ? [{ title: 'as an ordinary user', disable: [], asNobody: true }] : []),
  ...(isRoot ? [{ title: 'as an ordinary user without namespaces', disable: ['namespaces'], asNobody: true }] : []),
])('$title', ({ disable, asNobody }) => {
  const identity = asNobody ? { uid: NOBODY, gid: NOBODY } : {};
  let command = [process.execPath, BIN];
  let env = {};
  let active: string[] = [];

  const place = async (files: Record<string, string> = {}) => {
    const folder = folderWith({ ...ADDITION, 'judge.config.json': JSON.stringify({ sandbox: { disable } }), ...files });
    if (asNobody) await execa('chown', ['-R', `${NOBODY}:${NOBODY}`, folder]);
    return folder;
  };
  const run = async (folder: string, args: string[]) => {
    const { stdout, stderr } = await execa(command[0], [command[1], ...args, '--json'], {
      cwd: folder,
      env,
      reject: false,
      ...identity,
    });
    return JSON.parse(stdout || JSON.stringify({ stderr }));
  };
  const judge = async (folder: string, name: string, source: string, ...flags: string[]) => {
    writeFiles(folder, { [name]: source });
    return run(folder, [name, '--cases', 't', ...flags]);
  };
  const guard = (context: TestContext, protection: string) => {
    needs(context, 'cc', 'python3');
    needsThat(context, active.includes(protection), `this system lacks the "${protection}" protection`);
  };
  /** The attempt succeeds unconfined, which shows that the test can fail, and is refused when confined. */
  const expectRefused = async (folder: string, body: string, afterRefusal = () => {}) => {
    expect((await judge(folder, 'a.py', ATTEMPT(body))).verdict).toBe('AC');
    afterRefusal();
    expect((await judge(folder, 'a.py', ATTEMPT(body), '--no-sandbox')).failure.actual.text).toContain('escaped');
  };

  beforeAll(async () => {
    if (asNobody) {
      // The checkout and Node may lie in root's home, so this user gets copies.
      chmodSync(process.env.JUDGE_TEST_ROOT as string, 0o755);
      const home = await place();
      for (const part of ['dist', 'src/run/native', 'src/language/hosts', 'package.json'])
        cpSync(join(ROOT, part), join(home, 'judge', part), { recursive: true });
      const node = process.execPath.startsWith('/usr/') ? process.execPath : join(home, 'node/bin/node');
      if (node !== process.execPath) cpSync(join(process.execPath, '../..'), join(home, 'node'), { recursive: true });
      command = [node, join(home, 'judge/dist/judge.cjs')];
      env = { HOME: home, JUDGE_CACHE_DIR: join(home, 'cache'), PATH: '/usr/bin:/bin' };
    }
    const { runner } = await run(await place(), ['doctor']);
    active = runner.protections.filter((protection) => protection.active).map(({ name }) => name);
  });

  test('cannot read an answer, a neighbour or the cache', async (context) => {
    guard(context, 'reads');
    const folder = await place({ 'other.py': 'secret' });
    await expectRefused(folder, `open("${folder}/t/1.out").read()`);
    await expectRefused(folder, `os.listdir("${folder}")`);
    await expectRefused(folder, 'os.listdir(os.path.dirname(sys.path[0]))');
  });

  test('cannot read through #include', async (context) => {
    guard(context, 'reads');
    const folder = await place({ 'canary.h': '3' });
    const source = `#include <stdio.h>\nint main() { printf("%d",\n#include "${folder}/canary.h"\n); }`;
    expect(await judge(folder, 'a.c', source)).toMatchObject({
      verdict: 'CE',
      compileError: expect.stringContaining('Permission denied'),
    });
    expect((await judge(folder, 'a.c', source, '--no-sandbox')).verdict).toBe('AC');
    // What an unconfined build read must not reach a confined run through the cache.
    expect((await judge(folder, 'a.c', source)).verdict).toBe('CE');
  });

  test('cannot write, remove or change a file outside', async (context) => {
    guard(context, 'writes');
    const folder = await place({ canary: 'intact' });
    const canary = join(folder, 'canary');
    const before = statSync(canary);
    await judge(
      folder,
      'a.sh',
      `chmod 777 ${canary}; touch ${canary}; truncate -s 0 ${canary}; ln ${canary} x; echo x >> x; mv ${canary} y; rm ${canary}`,
    );
    expect(readFileSync(canary, 'utf8')).toBe('intact');
    expect(statSync(canary)).toMatchObject({ mode: before.mode, mtimeMs: before.mtimeMs });
    await expectRefused(folder, `open("${folder}/new", "w")`, () =>
      expect(existsSync(join(folder, 'new'))).toBe(false),
    );
  });

  test('gets a clean scratch folder for each case, and cannot fill it', async (context) => {
    guard(context, 'writes');
    const folder = await place({ 't/2.in': '', 't/2.out': '3' });
    const litter =
      'test -e note -o -e d && exit 1; echo > note; mkdir -p $(printf "d/%.0s" $(seq 100)); mkdir -m 0 shut; chmod 0 d .; echo 3';
    expect((await judge(folder, 'a.sh', litter, '--jobs', '1')).verdict).toBe('AC');
    expect(
      (
        await judge(
          folder,
          'a.sh',
          'for i in $(seq 30); do head -c 20000000 /dev/zero > $i; done; echo 3',
          '--fail-fast',
          '--time-limit',
          '20',
        )
      ).verdict,
    ).toBe('OLE');
  });

  test('cannot connect to a listener', async (context) => {
    guard(context, 'network');
    let connections = 0;
    const server = createServer((socket) => void socket.destroy(void connections++));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const body = `import socket; socket.create_connection(("127.0.0.1", ${server.address().port}))`;
    await expectRefused(await place(), body, () => expect(connections).toBe(0)).finally(() => server.close());
  });

  test("cannot signal or inspect a bystander, or see the user's environment", async (context) => {
    guard(context, 'signals');
    const bystander = execa('sleep', ['60'], { reject: false, ...identity });
    const folder = await place();
    try {
      await expectRefused(folder, `os.kill(${bystander.pid}, 18)`);
      await expectRefused(folder, `open("/proc/${bystander.pid}/environ").read()`);
      await expectRefused(folder, `import resource; resource.prlimit(${bystander.pid}, resource.RLIMIT_CORE, (0, 0))`);
    } finally {
      bystander.kill();
    }
    expect((await judge(folder, 'a.sh', 'env | grep JUDGE_TEST_ROOT || echo 3')).verdict).toBe('AC');
  });

  test('cannot outlive its run', async (context) => {
    guard(context, 'processes');
    const mark = uniqueSleep();
    const source = `(setsid sleep ${mark} &); (nohup sh -c 'sleep ${mark} &' &) >/dev/null 2>&1; sleep 0.1; echo 3`;
    expect((await judge(await place(), 'a.sh', source)).verdict).toBe('AC');
    expect(processesMarked(mark)).toEqual([]);
  });

  test('is charged for its whole tree', async (context) => {
    guard(context, 'processes');
    const folder = await place();
    const spread = (prelude: string, work: string) =>
      `import os, signal, time\n${prelude}\nr, w = os.pipe()\nfor _ in range(4):\n    if os.fork() == 0:\n        ${work}\n        os._exit(0)\nos.close(w); os.read(r, 1); print(3)`;
    const burn = 'while time.process_time() < 0.25: pass';
    for (const prelude of ['', 'signal.signal(signal.SIGCHLD, signal.SIG_IGN)']) {
      expect((await judge(folder, 'a.py', spread(prelude, burn), '--time-limit', '600ms')).verdict).toBe('TLE');
    }
    expect(
      (await judge(folder, 'a.py', spread('', 'held = b"x" * (40 << 20); time.sleep(3)'), '--memory-limit', '100'))
        .verdict,
    ).toBe('MLE');
    expect(
      (await judge(folder, 'a.py', spread('shared = b"x" * (50 << 20)', 'time.sleep(0.2)'), '--memory-limit', '100'))
        .verdict,
    ).toBe('AC');
    const storm = await judge(folder, 'a.sh', 'for i in $(seq 150); do sleep 5 & done; wait');
    expect(storm.cases[0]).toMatchObject({ verdict: 'RE', message: expect.stringContaining('too many processes') });
  });

  test('honest programs notice nothing', async (context) => {
    guard(context, 'reads');
    const source = `import resource, subprocess, tempfile, threading
resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
threading.stack_size(1 << 26)
with tempfile.TemporaryFile() as file: file.write(b"x")
child = subprocess.Popen(["sleep", "9"]); child.kill(); child.wait()
thread = threading.Thread(target=lambda: open("/dev/stdout", "w").write(subprocess.check_output(["expr", "1", "+", "2"], text=True)))
thread.start(); thread.join()`;
    const result = await judge(await place(), 'a.py', source);
    expect(result, JSON.stringify(result)).toMatchObject({ verdict: 'AC', confined: true });
  });
});

test('a compiler that would exhaust the machine is stopped', async (context) => {
  needs(context, 'cc');
  const languages = { noisy: { extensions: ['.noisy'], compile: ['yes'], run: ['true'] } };
  const folder = folderWith({
    ...ADDITION,
    'judge.config.json': JSON.stringify({ languages }),
    'a.noisy': 'x',
    'a.c': '#include "/dev/zero"',
  });
  expect(await json(folder, ['a.noisy', '--cases', 't'])).toMatchObject({
    verdict: 'CE',
    compileError: expect.stringMatching(/^the compiler printed more than/),
  });
  expect(await json(folder, ['a.c', '--cases', 't'])).toMatchObject({
    verdict: 'CE',
    compileError: expect.stringMatching(/^the compiler needed more than 2048 MiB/),
  });
});

test('escape sequences in output and file names never reach the terminal', async () => {
  const name = 'a\x1b[2J\x9b.sh';
  const folder = folderWith({
    ...ADDITION,
    [name]: "printf '\\033]0;title\\007\\302\\233x\\r'; printf '\\033[31m' >&2",
  });
  for (const args of [[name, '--cases', 't'], [name, '--cases', 't', '--json'], [`${name}x`]]) {
    const { all } = await cli(folder, args, { all: true });
    expect([...String(all)].filter((character) => character !== '\n' && /\p{Cc}/u.test(character))).toEqual([]);
    expect(all).toMatch(/\\(x1b|u001b)/);
  }
});

test('a missing protection is reported, and refused when the config requires it', async (context) => {
  needs(context, 'cc');
  const folder = folderWith({
    ...ADDITION,
    'a.sh': 'echo 3',
    'judge.config.json': '{"sandbox": {"disable": ["landlock"]}}',
  });
  expect((await json(folder, ['a.sh', '--cases', 't'])).warnings[0]).toContain("reading answers and the user's files");
  expect((await cli(folder, ['doctor'])).stdout).toMatch(/no +reads .*needs Landlock/);
  writeFiles(folder, { 'judge.config.json': '{"sandbox": {"disable": ["landlock"], "require": ["reads"]}}' });
  expect(await json(folder, ['a.sh', '--cases', 't'])).toMatchObject({
    exitCode: 2,
    error: { code: 'protection-missing' },
  });
});

test("a secret inside a toolchain's folder stays closed", () => {
  const root = folderWith({
    'lib/libx.so': '',
    'lib/node_modules/local-judge/answer': '',
    'lib/node_modules/other/index.js': '',
  });
  const open = readablePaths([root], [join(root, 'lib/node_modules/local-judge')]).filter((path) =>
    path.startsWith(root),
  );
  expect(open.sort()).toEqual([join(root, 'lib/libx.so'), join(root, 'lib/node_modules/other')]);
});

test('a script cannot bring its own interpreter, which would be run unconfined and opened to it', async () => {
  const folder = folderWith({ ...ADDITION, 'x/shims/sh': '#!/bin/sh\necho 4' });
  writeFiles(folder, { 'x/bin/x': `#!/bin/sh\ntouch ${folder}/canary`, sol: `#!${folder}/x/shims/sh\necho 3` });
  expect((await json(folder, ['sol', '--cases', 't'])).verdict).toBe('AC');
  expect(existsSync(join(folder, 'canary'))).toBe(false);
});

test('memory that is shared with children counts once, also while they end', async (context) => {
  needs(context, 'cc', 'python3');
  const round = 'for _ in range(6): os.fork() or (time.sleep(0.02), os._exit(0))\nfor _ in range(6): os.wait()\n';
  const source = `import os, time\nshared = b"x" * (50 << 20)\n${round.repeat(30)}print(3)`;
  expect((await judgeSource('a.py', source, ['--memory-limit', '75', '--time-limit', '20'])).verdict).toBe('AC');
});

test('an include path gives a submission its libraries, and no reference or answer', async (context) => {
  needs(context, 'gcc');
  const program = 'int main() { puts("3"); }';
  const files = {
    'judge.config.json': '{"includePaths": ["."]}',
    'lib/three.c': 'int three() { return 3; }',
    'other.c': program,
    'reference/p/logic.h': program,
  };
  const verdictOf = async (source: string) => (await judgeSource('a.c', source, [], files)).verdict;
  expect(await verdictOf('#include "lib/three.c"\nint main() { printf("%d", three()); }')).toBe('AC');
  expect(await verdictOf('#include "other.c"')).toBe('CE');
  expect(await verdictOf('#include "reference/p/logic.h"')).toBe('CE');
  expect(await verdictOf('int main() { printf("%d",\n#include "t/1.out"\n); }')).toBe('CE');
});
