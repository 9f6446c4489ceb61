import { describe, expect, test } from 'vitest';
import { which } from '../../src/run/which.ts';
import { cli, folderWith, json } from '../support/cli.ts';
import { needs } from '../support/tools.ts';

// One program per language, which does what its input says: a build is the slow part.
const PROGRAMS = {
  'a.c': `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int depth(int n) { volatile char pad[64]; pad[0] = n; return n ? depth(n - 1) + 1 + pad[0] - pad[0] : 0; }
int main() { int mode; scanf("%d", &mode);
  if (mode == 1) { volatile char *p = malloc(1 << 30); for (int i = 0; i < 1 << 30; i += 4096) p[i] = 1; }
  if (mode == 2 && depth(300000) != 300000) return 0;
  if (mode == 3) *(volatile int *)0 = 1;
  puts("안녕"); }`,
  'a.cpp': `#include <cstdio>
#include <vector>
int depth(int n) { volatile char pad[64]; pad[0] = n; return n ? depth(n - 1) + 1 + pad[0] - pad[0] : 0; }
int main() { int mode; scanf("%d", &mode);
  if (mode == 1) { std::vector<char> v(1 << 30, 1); fwrite(v.data(), 1, 1, stderr); }
  if (mode == 2 && depth(300000) != 300000) return 0;
  if (mode == 3) std::vector<int>().at(5);
  puts("안녕"); }`,
  'a.java': `import java.util.*;
public class Main { static Object sink;
  static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
  public static void main(String[] args) { int mode = new Scanner(System.in).nextInt();
    if (mode == 1) sink = new byte[1 << 30];
    if (mode == 2 && depth(300000) != 300000) return;
    if (mode == 3) sink = 1 / (mode - 3);
    if (mode == 4) for (int i = 0; i < 1000; i++) sink = new byte[1 << 20];
    System.out.println("안녕"); } }`,
  'a.kt': `var sink: Any? = null
fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1
fun main() { val mode = readLine()!!.toInt()
  if (mode == 1) sink = ByteArray(1 shl 30)
  if (mode == 2 && depth(300000) != 300000) return
  if (mode == 3) sink = 1 / (mode - 3)
  if (mode == 4) repeat(1000) { sink = ByteArray(1 shl 20) }
  println("안녕") }`,
  'a.py': `import sys
sys.setrecursionlimit(10 ** 6)
def depth(n): return depth(n - 1) + 1 if n else 0
mode = int(input())
if mode == 1: sink = b"x" * (mode << 30); print(sink[mode], file=sys.stderr)
if mode == 2: assert depth(50000) == 50000
if mode == 3: [][mode]
if mode == 4:
    for i in range(600): sink = b"x" * (mode << 18)
print("안녕")`,
  'a.js': `const mode = Number(require('fs').readFileSync('/dev/stdin', 'utf8'));
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
let sink = [];
if (mode === 1) for (let i = 0; i < 1024; i++) sink.push(new Array(1 << 17).fill(1.5));
if (mode === 2 && depth(300000) !== 300000) process.exit();
if (mode === 3) sink[mode].missing;
if (mode === 4) for (let i = 0; i < 600; i++) sink = new Array(1 << 17).fill(1.5);
console.log('안녕');`,
  'a.ts': `import { readFileSync } from 'node:fs';
const mode: number = Number(readFileSync(0, 'utf8'));
const depth = (n: number): number => (n ? depth(n - 1) + 1 : 0);
if (mode === 1) new Uint8Array(1 << 30).fill(1);
if (mode === 2 && depth(300000) !== 300000) process.exit();
if (mode === 3) throw new RangeError('too far');
console.log('안녕');`,
  'a.rs': `use std::hint::black_box;
fn depth(n: u32) -> u32 { if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 } }
fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
  let mode: usize = line.trim().parse().unwrap();
  if mode == 1 { black_box(vec![1u8; 1 << 30]); }
  if mode == 2 { assert_eq!(depth(1000000), 1000000); }
  if mode == 3 { black_box(vec![0][mode]); }
  println!("안녕"); }`,
  'a.go': `package main
import "fmt"
var sink []byte
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() { var mode int; fmt.Scan(&mode)
  if mode == 1 { sink = make([]byte, 1<<30); for i := range sink { sink[i] = 1 } }
  if mode == 2 && depth(300000) != 300000 { return }
  if mode == 3 { sink[mode] = 1 }
  if mode == 4 { for i := 0; i < 600; i++ { sink = make([]byte, 1<<20) } }
  fmt.Println("안녕") }`,
  'a.cs': `using System;
class Program { static byte[] sink;
  static int Depth(int n) { return n == 0 ? 0 : Depth(n - 1) + 1; }
  static void Main() { int mode = int.Parse(Console.ReadLine());
    if (mode == 1) { sink = new byte[1 << 30]; for (int i = 0; i < sink.Length; i += 4096) sink[i] = 1; }
    if (mode == 2 && Depth(300000) != 300000) return;
    if (mode == 3) sink = new byte[1 / (mode - 3)];
    if (mode == 4) for (int i = 0; i < 600; i++) { sink = new byte[1 << 20]; for (int j = 0; j < 1 << 20; j += 4096) sink[j] = 1; }
    Console.WriteLine("안녕"); } }`,
  'a.rb': `def depth(n) n == 0 ? 0 : depth(n - 1) + 1 end
mode = gets.to_i
sink = "x" * (1 << 30) if mode == 1
exit if mode == 2 && depth(300000) != 300000
sink = 1 / (mode - 3) if mode == 3
600.times { sink = "x" * (1 << 20) } if mode == 4
puts "안녕"`,
  'a.hs': `import Control.Monad
depth :: Int -> Int
depth n = if n == 0 then 0 else depth (n - 1) + 1
main = do
  mode <- readLn :: IO Int
  when (mode == 1) $ print (sum (reverse [1 .. mode * 50000000]))
  when (mode == 2) $ guard (depth 1000000 == 1000000)
  when (mode == 3) $ error "too far"
  when (mode == 4) $ guard (length (concatMap show [1 .. mode * 1000000]) > 0)
  putStrLn "안녕"`,
  'a.pas': `var mode: longint; sink: array of byte;
function depth(n: longint): longint; begin if n = 0 then depth := 0 else depth := depth(n - 1) + 1 end;
begin read(mode);
  if mode = 1 then setlength(sink, 1 shl 30);
  if (mode = 2) and (depth(1000000) <> 1000000) then halt;
  if mode = 3 then writeln(1 div (mode - 3));
  writeln('안녕') end.`,
  'a.swift': `func depth(_ n: Int) -> Int { n == 0 ? 0 : depth(n - 1) + 1 }
let mode = Int(readLine()!)!
if mode == 1 { print([UInt8](repeating: 1, count: mode << 30).shuffled()[0]) }
if mode == 2 { precondition(depth(300000) == 300000) }
if mode == 3 { fatalError("too far") }
print("안녕")`,
};

const CASES = Object.fromEntries(
  ['plain', 'gibibyte', 'recursion', 'crash', 'garbage'].flatMap((name, mode) => [
    [`t/${mode}-${name}.in`, `${mode}\n`],
    [`t/${mode}-${name}.out`, '안녕\n'],
  ]),
);

describe('in every language, 1 GiB is MLE, deep recursion and garbage pass, and a crash is named', () => {
  test.for([
    ['c', 'a.c', 'gcc', /segmentation fault.*SIGSEGV/],
    ['cpp', 'a.cpp', 'g++', /uncaught std::out_of_range/],
    ['java', 'a.java', 'javac', /^ArithmeticException: \/ by zero/],
    ['kotlin', 'a.kt', 'kotlinc', /^ArithmeticException/],
    ['python', 'a.py', 'python3', /^IndexError: list index out of range/],
    ['pypy', 'a.py', 'pypy3', /^IndexError/],
    ['javascript', 'a.js', 'node', /^TypeError: Cannot read/],
    ['typescript', 'a.ts', 'node', /^RangeError: too far/],
    ['rust', 'a.rs', 'rustc', /^panic: index out of bounds/],
    ['go', 'a.go', 'go', /^panic: runtime error: index out of range/],
    ['csharp', 'a.cs', 'mcs', /^DivideByZeroException/],
    ['csharp', 'a.cs', 'dotnet', /^DivideByZeroException/],
    ['ruby', 'a.rb', 'ruby', /^ZeroDivisionError: divided by 0/],
    ['haskell', 'a.hs', 'ghc', /^too far/],
    ['pascal', 'a.pas', 'fpc', /^runtime error 200: division by zero/],
    ['swift', 'a.swift', 'swiftc', /^Fatal error: too far/],
  ] as const)('%s from %s by %s', async ([language, file, tool, crash], context) => {
    if (language === 'swift' && !which(tool)) context.skip('neither Debian 12 nor conda-forge has Swift');
    needs(context, tool);
    const config = JSON.stringify({ languages: language === 'csharp' ? { csharp: { command: tool } } : {} });
    const folder = folderWith({ ...CASES, [file]: PROGRAMS[file], 'judge.config.json': config });
    const result = await json(folder, [
      file,
      '--cases',
      't',
      '--lang',
      language,
      '--memory-limit',
      '200',
      '--time-limit',
      '20',
    ]);
    expect(result.language).toBe(language);
    expect(
      result.cases.map(({ verdict }) => verdict),
      JSON.stringify(result),
    ).toEqual(['AC', 'MLE', 'AC', 'RE', 'AC']);
    expect(result.cases[3].message).toMatch(crash);
    expect(result.cases[1].peakKiB).toBeLessThan(900 * 1024);
  });
});

describe("a compile error shows the user's own file name", () => {
  test.for([
    ['내 풀이.cpp', 'g++', 'int main() {\n  return x;\n}', /^내 풀이\.cpp:2:10: error/m],
    ['1번.java', 'javac', 'class A {\n  int x = y;\n}', /^1번\.java:2: error/],
    ['풀이.py', 'python3', 'x = 1\nprint(x', /File "풀이\.py", line 2[\s\S]*SyntaxError/],
    ['풀이.js', 'node', 'let a;\nlet a;', /^풀이\.js:2\n[\s\S]*SyntaxError/],
    ['풀이.ts', 'node', 'let a: = 1;', /풀이\.ts:1:7/],
  ] as const)('%s', async ([file, tool, source, message], context) => {
    needs(context, tool);
    const result = await json(folderWith({ ...CASES, [file]: source }), [file, '--cases', 't']);
    expect(result).toMatchObject({ verdict: 'CE', exitCode: 1, compileError: expect.stringMatching(message) });
  });
});

test('allowances are added to the limits, but not to a flag', async (context) => {
  needs(context, 'python3');
  const folder = folderWith({ 't/1.in': '', 't/1.out': '', 'a.py': 'pass' });
  expect((await json(folder, ['a.py', '--cases', 't'])).limits).toEqual({
    timeMs: 8000,
    memoryMiB: 544,
    outputMiB: 128,
  });
  const { stdout } = await cli(folder, ['a.py', '--cases', 't', '--time-limit', '500ms', '--memory-limit', '1G']);
  expect(stdout).toContain('time 500 ms · memory 1024 MiB');
});
