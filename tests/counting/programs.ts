/** A program that reads `n` and a number, and runs the statement of that number for each `i` below `n`. */
export interface Sampler {
  file: string;
  tool: string;
  n: number;
  /** Each costs as much as there are items, which makes the program quadratic. */
  linear: string[];
  /** Each looks like one of those, and is cheap. */
  constant: string[];
  source(statements: string[]): string;
}

const cases = (statements: string[]) =>
  statements.map((each, index) => `case ${index}: { ${each}; break; }`).join('\n');

export const SAMPLERS: Sampler[] = [
  {
    file: 'a.cpp',
    tool: 'g++',
    n: 8000,
    linear: [
      'for (int j = 0; j < i; j++) sum ^= v[j]',
      'v.erase(v.begin()); v.push_back(i)',
      'memset(v.data(), i, n * sizeof(int)); sum += v[i]',
      "s[i] = 'b'; sum += strlen(s.c_str())",
      "s = s + 'c'",
      "s[i] = 'b'; sum += s.find('z') > 0",
      'std::vector<int> copy = v; sum += copy[i]',
      'if (i == 0) table.rehash(2 * n); table.insert(i * (long) table.bucket_count())',
    ],
    constant: ["s += 'c'", 'v.pop_back(); v.push_back(i)', 'table.insert(i)', 'sum += memcmp(&s[0], v.data(), n) > 0'],
    source: (statements) => `#include <cstdio>
#include <cstring>
#include <string>
#include <unordered_set>
#include <vector>
int main() { int n, which; scanf("%d %d", &n, &which);
  std::vector<int> v(n, 1); std::string s(n, 'a'); std::unordered_set<long> table; long sum = 0;
  for (int i = 0; i < n; i++) switch (which) { ${cases(statements)} }
  printf("%ld %d %zu %zu\\n", sum, v[n / 2], s.size(), table.size()); }`,
  },
  {
    file: 'a.rs',
    tool: 'rustc',
    n: 8000,
    linear: ['v.remove(0); v.push(i)', 'sum += v.contains(&n) as usize'],
    constant: ['v.pop(); v.push(i)'],
    source: (statements) => `fn main() {
  let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
  let words: Vec<usize> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
  let n = words[0]; let mut v = vec![1; n]; let mut sum = 0;
  for i in 0..n { match words[1] { ${statements.map((each, index) => `${index} => { ${each}; }`).join('\n')} _ => {} } }
  println!("{} {}", sum, v[n / 2]); }`,
  },
  {
    file: 'a.py',
    tool: 'python3',
    n: 500,
    linear: [
      'total += len([j for j in range(i) if j])',
      'a.insert(0, i)',
      'a.append(a.pop(0))',
      'del a[0]; a.append(i)',
      'total += -1 in a',
      'total += sum(a)',
      'total += max(map(abs, a))',
      'total += len(a[i:])',
      'a = a + [i]',
      "s = 'c' + s",
      'total += a.index(i) + a.count(0)',
      'total += len(set(a))',
    ],
    constant: [
      'a.append(a.pop())',
      'a.insert(len(a), i)',
      'a += [i]',
      "s += 'c'",
      'total += -1 in table',
      'total += 0 in a',
      'total += max(i, 3) + any(a)',
      'total += len(a[i:i + 2]); a[i:i + 1] = [0]',
    ],
    // Long enough that moving the items outweighs the loop.
    source: (statements) => `def main(n, which):
    a, s, total = list(range(20 * n)), 'a' * 200 * n, 0
    table = {0}
${statements.map((each, index) => `    for i in range(n if which == ${index} else 0): ${each}`).join('\n')}
    print(total, len(a), a[0], len(s))
main(*map(int, input().split()))`,
  },
  {
    file: 'a.ts',
    tool: 'node',
    n: 2000,
    linear: [
      'for (let j = 0; j < i; j++) sum ^= a[j]',
      'sum += a.indexOf(-1)',
      'a.splice(0, 1); a.push(i)',
      'sum += a.slice(i).length',
      'sum += new Int32Array(n).length',
      'sum += Math.max(...a)',
    ],
    constant: ['sum += a.indexOf(0)', 'a.splice(a.length - 1, 1, i)', 'sum += Math.max(i, 2)'],
    source: (statements) => `import { readFileSync } from 'node:fs';
const [n, which] = readFileSync(0, 'utf8').split(' ').map(Number);
const a: number[] = Array.from({ length: n }, (_, i) => i); let sum = 0;
for (let i = 0; i < n; i++) switch (which) { ${cases(statements)} }
process.on('exit', () => console.log(sum, a[0], new Set(a) instanceof Set));`,
  },
  {
    file: 'Main.java',
    tool: 'javac',
    n: 2000,
    linear: [
      'for (int j = 0; j < i; j++) try { sum += 9 / (j % 999); } catch (ArithmeticException e) { sum--; }',
      'sum += list.indexOf(-1)',
      'list.add(0, i)',
      's += "c"',
      'Arrays.fill(array, 1L + i)',
      'sum += linked.get(i)',
    ],
    constant: [
      'list.add(list.size(), i); sum += list.get(i)',
      'switch (i % 1000) { case 1: sum++; break; case 500: sum += 2; }',
    ],
    source: (statements) => `import java.util.*;
public class Main { public static void main(String[] args) {
  Scanner in = new Scanner(System.in); int n = in.nextInt(), which = in.nextInt();
  List<Integer> list = new ArrayList<>(Collections.nCopies(n, 1)), linked = new LinkedList<>(list);
  long[] array = new long[n]; String s = ""; long sum = 0;
  for (int i = 0; i < n; i++) switch (which) { ${cases(statements)} }
  System.out.println(sum + " " + list.size() + " " + s.length() + " " + array[0]); } }`,
  },
];
