import { describe, expect, test } from 'vitest';
import { folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

// The task: print the seed doubled. The generator and reference are native, and so on the fork server themselves.
const HELPERS = {
  'gen.c': '#include <stdio.h>\nint main(int argc, char **argv) { puts(argv[1]); }',
  'ref.c': '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }',
};
const TOOLS = { py: 'python3', pypy: 'pypy3', java: 'javac', kt: 'kotlinc', cpp: 'g++' };

function stress(context, name: string, source: string, ...flags: string[]) {
  needs(context, 'gcc', TOOLS[name.split('.')[1]] ?? 'node');
  return json(folderWith({ ...HELPERS, [name]: source }), [
    'stress',
    name,
    '--gen',
    'gen.c',
    '--ref',
    'ref.c',
    '--seed',
    '1',
    '--iterations',
    '60',
    '--jobs',
    '1',
    ...flags,
  ]);
}

const java = (body: string) => `import java.io.*; import java.util.*;
public class Main { static int calls; public static void main(String[] args) throws Exception { ${body} } }`;
const JAVA_READ = 'int n = new Scanner(System.in).nextInt();';
const JS_READ = "const n = +require('fs').readFileSync(0, 'utf8');";

describe('stays warm and right with', () => {
  test.for([
    [
      'state, sys.exit and a raw read',
      'a.py',
      'import math, os, sys\nmath.calls = getattr(math, "calls", 0) + 1\nprint(int(os.read(0, 99)) * 2 * math.calls)\nsys.exit()\nprint(0)',
    ],
    [
      'a thread, atexit and /dev/stdin',
      'a.py',
      'import atexit, threading\nn = []\natexit.register(lambda: print(n[0] * 2))\nthreading.Thread(target=lambda: n.append(int(open("/dev/stdin").read()))).start()',
    ],
    [
      'an unflushed file, under a main guard',
      'a.py',
      'if __name__ == "__main__":\n    out = open(1, "w")\n    out.write(str(int(input()) * 2))',
    ],
    ['exit()', 'a.pypy', 'print(int(input()) * 2)\nexit(0)'],
    [
      'static state and a caught System.exit',
      'a.java',
      java(
        `${JAVA_READ} try { System.out.println(n * 2 * ++calls); System.exit(0); } finally { System.out.println(0); }`,
      ),
    ],
    [
      'a static initialiser that reads, and a lambda',
      'a.java',
      `import java.util.*;
      public class Main {
        static final int TWO = 2, N = new Scanner(System.in).nextInt();
        static final List<Integer> ALL = new ArrayList<>();
        static String unset;
        public static void main(String[] args) { ALL.add(unset == null ? N : 0); unset = ""; ALL.forEach(n -> System.out.println(TWO * n)); }
      }`,
    ],
    [
      'static state in a class that is first used late',
      'a.java',
      `${java(`${JAVA_READ} System.out.println(n < 30 ? n * 2 : n * 2 * ++Late.calls);`)} class Late { static int calls; }`,
    ],
    [
      'a static initialiser in a class that is first used late',
      'a.java',
      `${java(`${JAVA_READ} System.out.println(n < 30 ? n * 2 : n * ++Late.calls);`)} class Late { static int calls = 1; }`,
    ],
    [
      'a thread that closes raw descriptors',
      'a.java',
      java(
        'new Thread(null, () -> { try (Scanner in = new Scanner(new FileInputStream(FileDescriptor.in)); PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) { out.println(in.nextInt() * 2); } }, "", 1 << 26).start();',
      ),
    ],
    [
      'closed streams',
      'a.java',
      java(`${JAVA_READ} System.in.close(); System.out.println(n * 2); System.out.close();`),
    ],
    [
      'state and exitProcess',
      'a.kt',
      'var calls = 0\nfun main() { println(readLine()!!.toInt() * 2 * ++calls); kotlin.system.exitProcess(0) }',
    ],
    [
      'globals and a caught process.exit',
      'a.js',
      `${JS_READ} calls = (globalThis.calls ?? 0) + 1; setInterval(() => {}, 9); try { console.log(n * 2 * calls); process.exit(); } catch { console.log(0); }`,
    ],
    [
      'a built-in that is first changed late',
      'a.js',
      `${JS_READ} console.log(Math.abs(n) * 2); if (n > 30) Math.abs = () => 0;`,
    ],
    [
      'a method added to a prototype',
      'a.js',
      `${JS_READ} Object.defineProperty(Object.getPrototypeOf(Int8Array).prototype, 'two', { get: () => 2 }); console.log(n * new Int8Array().two);`,
    ],
    [
      'readline and an exit handler',
      'a.js',
      "let n; require('readline').createInterface({ input: process.stdin, output: process.stdout }).on('line', (line) => { n = line; }); process.on('exit', () => console.log(n * 2));",
    ],
    [
      'a module with top-level await',
      'a.mjs',
      "import { stdin, stdout } from 'node:process';\nfor await (const chunk of stdin) stdout.write(String(chunk * 2));",
    ],
    [
      '/dev/stdin',
      'a.ts',
      "import fs from 'node:fs';\nconst n: number = +fs.readFileSync('/dev/stdin', 'utf8'); console.log(n * 2);",
    ],
    [
      'input read by a constructor',
      'a.cpp',
      '#include <cstdio>\nint read() { int n; scanf("%d", &n); return n; }\nint n = read(), calls;\nint main() { printf("%d", n * 2 * ++calls); }',
    ],
  ] as const)('%s in %s', async ([, name, source], context) => {
    const result = await stress(context, name, source);
    expect(result, JSON.stringify(result)).toMatchObject({ verdict: 'AC', iterations: 60, warm: true });
    expect(result.warnings.join()).not.toContain('cold');
  });
});

describe('a late failure is found, and confirmed cold', () => {
  test.for([
    ['RE', 'a.py', 'n = int(input())\nprint(n * 2)\nassert n != 40'],
    ['RE', 'a.java', java(`${JAVA_READ} System.out.println(n * 2); if (n == 40) System.exit(3);`)],
    [
      'RE',
      'a.py',
      'import threading\nn = int(input())\nthreading.Thread(target=lambda: print(n * 2 + 0 // (n - 40))).start()',
    ],
    [
      'WA',
      'a.java',
      java(
        `${JAVA_READ} System.out.println(n * 2); if (n == 40) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(0)));`,
      ),
    ],
    ['TLE', 'a.java', java(`${JAVA_READ} while (n == 40) calls++; System.out.println(n * 2);`)],
    ['RE', 'a.js', `${JS_READ} console.log(n * 2); if (n === 40) Promise.reject(new Error('late'));`],
    ['RE', 'a.js', `${JS_READ} console.log(n * 2); if (n === 40) process.exitCode = 2;`],
    ['WA', 'a.js', `${JS_READ} console.log(n * 2); if (n === 40) process.once('beforeExit', () => console.log(0));`],
    ['TLE', 'a.js', `${JS_READ} while (n === 40); console.log(n * 2);`],
    [
      'RE',
      'a.cpp',
      '#include <cstdio>\n#include <cstdlib>\nint main() { int n; scanf("%d", &n); printf("%d", n * 2); fflush(stdout); if (n == 40) abort(); }',
    ],
  ] as const)('%s in %s', async ([verdict, name, source], context) => {
    const result = await stress(context, name, source, '--time-limit', '900ms');
    expect(result).toMatchObject({ verdict, counterexample: { input: '40\n' } });
  });
});

test.for([
  ['a.js', `${JS_READ} if (n === 40) Buffer.alloc(100 << 20, 1); console.log(n * 2);`],
  ['a.py', 'n = int(input())\nkept = b"x" * ((n == 40) * 140 << 20)\nprint(n * 2)'],
  [
    'a.cpp',
    '#include <cstdio>\nvolatile char a[140 << 20];\nint main() { int n; scanf("%d", &n); for (int i = 0; n == 40 && i < 140 << 20; i += 4096) a[i] = 1; printf("%d", n * 2); }',
  ],
] as const)('a late run that passes the memory limit by a little is found in %s', async ([name, source], context) => {
  const result = await stress(context, name, source, '--memory-limit', '128');
  expect(result).toMatchObject({ verdict: 'MLE', counterexample: { input: '40\n' } });
});

describe('on a disagreement it goes cold and says so', () => {
  test.for([
    [
      'at once',
      java(`${JAVA_READ} System.out.println(System.setProperty("seen", "yes") == null ? n * 2 : 0);`),
      'a.java',
    ],
    [
      'late',
      `${JS_READ} const fs = require('fs'); fs.calls = (fs.calls ?? 0) + 1; console.log(fs.calls > 6 ? 0 : n * 2);`,
      'a.js',
    ],
  ] as const)('%s', async ([, source, name], context) => {
    const result = await stress(context, name, source, '--iterations', '10');
    expect(result).toMatchObject({ verdict: 'AC', warm: false });
    expect(result.warnings.join()).toContain(`${name} gave different results warm and cold`);
  });
});

test('a warm run is confined too', async (context) => {
  const canary = `${folderWith({ canary: 'x' })}/canary`;
  const source = `try: print(open("${canary}").read())\nexcept OSError: print(2 * int(input()))`;
  expect(await stress(context, 'a.py', source)).toMatchObject({ verdict: 'AC', warm: true });
  expect((await stress(context, 'a.py', source, '--no-sandbox')).verdict).toBe('WA');
});
