type Table = Record<string, [statement: string, sample: string, line: string]>;

function listed(constraints: string[], format: string, legend = ''): string {
  const rows = format.split(' / ').map((row) => (row.endsWith(':') ? row : `> $${row}$\n`));
  return `## Problem Statement\n\n${legend}\n\n## Constraints\n\n- ${constraints.join('\n- ')}\n\n## Input\n\n${rows.join('\n')}`;
}

export const blocks: Table = {
  order: [
    listed(
      ['$1 \\le K \\le N \\le 2 \\times 10^5$', '$0 \\le X_1 < X_2 < \\dots < X_K \\le N$'],
      'N\\ K / X_1\\ X_2\\ \\dots\\ X_K',
    ),
    '5 2\n1 4\n',
    'N K; X[K]; 1 <= K <= N <= 2*10^5; 0 <= X <= N; increasing(X)',
  ],
  graph: [
    listed(
      [
        '$2 \\le N \\le 99$',
        '$1 \\le M \\le \\frac{N(N-1)}{2}$',
        '$1 \\le u_i, v_i \\le N$',
        'The graph is simple and connected.',
      ],
      'N\\ M / u_1\\ v_1 / \\vdots / u_M\\ v_M',
    ),
    '3 2\n1 2\n3 2\n',
    'N M; graph(N, M, u v, connected); 2 <= N <= 99; 1 <= M <= N*(N-1)/2; 1 <= u, v <= N',
  ],
  grid: [
    listed(
      ['$1 \\le H, W$', '$HW \\le 400$', '$R_i$ is a string of length $W$ consisting of `o` and `x`.'],
      'H\\ W / R_1 / \\vdots / R_H',
    ),
    '2 3\noxo\nxxo\n',
    'H W; R[H][W]; 1 <= H, W; H*W <= 400; R in [ox]',
  ],
  eachRow: [
    listed(
      [
        '$1 \\le H, W \\le 9$',
        '$R_i$ is a string of length $W$ consisting of `o` and `x`.',
        '$R_i$ contains at least one `o`.',
      ],
      'H\\ W / R_1 / \\vdots / R_H',
    ),
    '2 3\noxo\nxxo\n',
    'H W; H * (R); 1 <= H, W <= 9; |R| = W; R in [ox]; count(R[i], "o") >= 1',
  ],
  cells: [
    listed(
      [
        '$2 \\le H, W \\le 9$',
        '$1 \\le r_s \\le H$',
        '$c_{i,j}$ is `.`, `#` or `*`.',
        '$c_{1,1}$ and $c_{r_s,W}$ are `.`.',
        'There is exactly one cell with `*`.',
      ],
      'H\\ W\\ r_s / c_{1,1}c_{1,2} \\ldots c_{1,W} / \\vdots / c_{H,1}c_{H,2} \\ldots c_{H,W}',
    ),
    '2 3 2\n.#*\n##.\n',
    'H W rs; c[H][W]; 2 <= H, W <= 9; 1 <= rs <= H; c in [.#*]; c[1][1] = "."; c[rs][W] = "."; count(c, "*") = 1',
  ],
  fromZero: [
    listed(['$2 \\le N \\le 9$', '$0 \\le |h_i| \\le 9$', '$h_0 = h_{N-1} = 0$'], 'N / h_0\\ h_1 \\ldots h_{N-1}'),
    '3\n0 -4 0\n',
    'N; h[0..N-1]; 2 <= N <= 9; |h| <= 9; h[0] = 0; h[N-1] = 0',
  ],
  spelledOut: [
    listed(['$0 \\le v_1, v_2, v_3 \\le 9$', '$1 \\le v_1 + v_2 + v_3$'], 'v_1\\ v_2\\ v_3'),
    '0 4 0\n',
    'v[3]; 0 <= v <= 9; 1 <= sum(v)',
  ],
  noCommas: [
    listed(
      ['$1 \\le N \\le 9$', '$0 \\le K_i < i$', '$1 \\le p_{ij} < i$'],
      'N / K_1\\ p_{11}\\ p_{12} \\ldots p_{1K_1} / \\vdots / K_N\\ p_{N1}\\ p_{N2} \\ldots p_{NK_N}',
    ),
    '3\n0\n1 1\n2 2 1\n',
    'N; N * (K p[K]); 1 <= N <= 9; 0 <= K < i; 1 <= p[i][j] < i',
  ],
  ends: [
    listed(
      [
        '$2 \\le |S| \\le 9$',
        '$S$ consists of lowercase letters (`a` - `z`).',
        'The first and last characters of $S$ are `q` and `z`, respectively.',
      ],
      'S',
    ),
    'quiz\n',
    'S; 2 <= |S| <= 9; S in [a-z]; S[1] = "q"; S[|S|] = "z"',
  ],
  noZeros: [
    listed(
      [
        '$S$ is a length-$4$ string consisting of digits.',
        '$S$ does not begin with a `0`.',
        '$-9 \\le P, Q \\le 9$',
        '$P$ and $Q$ are distinct, and none of them is $0$.',
      ],
      'S / P\\ Q',
    ),
    '4070\n-1 2\n',
    'S[4]; P Q; S in [0-9]; S[1] != 0; -9 <= P, Q <= 9; P != Q; P != 0; Q != 0',
  ],
  ragged: [
    listed(
      ['$1 \\le N, L_i \\le 900$', '$\\sum_{i=1}^N L_i \\le 900$', '$|c_{i,j}| \\le 7$ $(1 \\le j \\le L_i)$'],
      'N / L_1\\ c_{1,1} \\ldots c_{1,L_1} / \\vdots / L_N\\ c_{N,1} \\ldots c_{N,L_N}',
    ),
    '2\n1 -4\n2 5 6\n',
    'N; N * (L c[L]); 1 <= N, L <= 900; sum(L) <= 900; |c| <= 7',
  ],
  triangle: [
    listed(['$2 \\le N \\le 9$', '$1 \\le D_{i,j} \\le 50$'], 'N / D_{1,2} \\ldots D_{1,N} / \\vdots / D_{N-1,N}'),
    '3\n5 6\n7\n',
    'N; D[N-1][N-i]; 2 <= N <= 9; 1 <= D <= 50',
  ],
  twoStrings: [
    listed(
      [
        '$S$ and $T$ are strings of length between $1$ and $80$, inclusive, consisting of digits from `1` through `7`.',
        'The lengths of $S$ and $T$ are equal.',
      ],
      'S / T',
    ),
    '1234\n7711\n',
    'S; T; 1 <= |S| <= 80; 1 <= |T| <= 80; S in [1-7]; T in [1-7]; |T| = |S|',
  ],
  points: [
    listed(
      ['$1 \\le N \\le 30$', '$-9 \\le x_i, y_i \\le 9$', 'If $i \\ne j$, then $x_i \\ne x_j$ or $y_i \\ne y_j$.'],
      'N / x_1\\ y_1 / \\vdots / x_N\\ y_N',
    ),
    '2\n0 1\n0 2\n',
    'N; N * (x y); 1 <= N <= 30; -9 <= x, y <= 9; distinct(x, y)',
  ],
  set: [
    listed(
      ['$1 \\le Q \\le 500$', '$1 \\le x \\le 99$', 'For a query of the second type, $x$ is in the set.'],
      'Q / \\mathrm{query}_1 / \\vdots / \\mathrm{query}_Q',
      'A set is empty at first.\n\n- `1 x`: add $x$ to the set.\n- `2 x`: remove $x$ from the set.\n- `3`: print its size.',
    ),
    '3\n1 4\n3\n2 4\n',
    'Q; Q * (1 x; x not in Held; add(Held, x) | 2 x; x in Held; remove(Held, x) | 3); 1 <= Q <= 500; 1 <= x <= 99',
  ],
  cases: [
    listed(
      ['$1 \\le T \\le 9$', '$0 \\le A_i \\le 7$'],
      'T / \\rm{case}_1 / \\vdots / \\rm{case}_T / Each case is given in the following format: / A_1\\ A_2\\ A_3',
    ),
    '2\n1 2 3\n0 0 7\n',
    'T; A[T][3]; 1 <= T <= 9; 0 <= A <= 7',
  ],
  letterSubscripts: [
    listed(['$1 \\le H \\le 9$', '$1 \\le S_i, S_j \\le H$'], 'H / S_i\\ S_j'),
    '2\n1 2\n',
    'H; Si Sj; 1 <= H <= 9; 1 <= Si, Sj <= H',
  ],
  twoLengths: [
    listed(
      ['$1 \\le N_1, N_2 \\le 9$', '$1 \\le A_i, B_j \\le 50$', '$A_i \\ne B_j$'],
      'N_1\\ N_2 / A_1 \\dots A_{N_1} / B_1 \\dots B_{N_2}',
    ),
    '2 2\n1 2\n3 3\n',
    'N1 N2; A[N1]; B[N2]; 1 <= N1, N2 <= 9; 1 <= A, B <= 50; B not in A',
  ],
  digitsInLegend: [
    listed(
      ['$N$ is a positive integer not exceeding $999$.'],
      'N',
      'Say it aloud when the last digit of $N$ is `2`, `4` or `5`.',
    ),
    '183\n',
    'N; 1 <= N <= 999',
  ],
  japanese: [
    '## 制約\n\n- $N$ は $2$ 以上 $40$ 以下の整数\n- $S$ は英小文字からなる長さ $N$ の文字列\n\n## 入力\n\n入力は以下の形式で標準入力から与えられる。\n\n> $N$\n>\n> $S$',
    '3\nabc\n',
    'N; S[N]; 2 <= N <= 40; S in [a-z]',
  ],
};

export const prose: Table = {
  chain: [
    'Input\nThe first line contains $n$ ($2 \\le n \\le 50$).\nThe second line contains $a_1 \\le a_2 \\le \\dots \\le a_n$ ($1 \\le a_i \\le 90$).',
    '3\n4 4 6\n',
    'n; a[n]; 2 <= n <= 50; sorted(a); 1 <= a <= 90',
  ],
  longNumber: [
    'Input\nThe only line contains an integer x. The length of the number does not exceed 1000.',
    '314\n',
    'x; x in [1-9][0-9]; 1 <= |x| <= 1000',
  ],
  manyDigits: [
    'Input\nThe only line contains an integer x with at most 1000 digits.',
    '314\n',
    'x; x in [1-9][0-9]; 1 <= |x| <= 1000',
  ],
  smallestFirst: [
    'Input\nThe first line contains n (2 ≤ n ≤ 50).\nThe second line contains n integers a_i (1 ≤ a_i ≤ 90) — the prices from smallest to largest.',
    '3\n4 4 6\n',
    'n; a[n]; 2 <= n <= 50; 1 <= a <= 90; sorted(a)',
  ],
  tests: [
    `Input
The first line contains an integer t (1 ≤ t ≤ 10^4) — the number of test cases.
The first line of each test case contains two integers n and k (1 ≤ k ≤ n ≤ 10^5) — the length of the array a and the step.
The second line contains n distinct integers a_1, a_2, …, a_n (1 ≤ a_i ≤ 10^9).
It is guaranteed that the sum of n over all test cases does not exceed 10^5.`,
    '2\n1 1\n7\n3 2\n4 5 6\n',
    't; t * (n k; a[n]); 1 <= t <= 10^4; 1 <= k <= n <= 10^5; 1 <= a <= 10^9; distinct(a); sum(n) <= 10^5',
  ],
  tree: [
    `Input
The first line has one integer n (2 ≤ n ≤ 500). Each of the next n - 1 lines contains three integers u, v and w (1 ≤ u, v ≤ n, 0 ≤ w ≤ 9), denoting a road. The roads form a tree.`,
    '3\n1 2 0\n1 3 5\n',
    'n; tree(n, u v w); 2 <= n <= 500; 1 <= u, v <= n; 0 <= w <= 9',
  ],
  permutationInLegend: [
    'You are given a permutation p of length n.\nInput\nThe first line contains n (1 ≤ n ≤ 70).\nThe next line contains p_1, …, p_n (1 ≤ p_i ≤ n).',
    '3\n2 3 1\n',
    'n; p[n]; permutation(p); 1 <= n <= 70; 1 <= p <= n',
  ],
  unnamed: [
    'Input\nThe only line contains a non-empty word of at most 60 lowercase Latin letters.',
    'frog\n',
    's; 1 <= |s| <= 60; s in [a-z]',
  ],
  lengthNotGiven: [
    'Input\nThe only line contains a string s of length k (2 ≤ k ≤ 70), consisting of characters "a" and "b".',
    'abba\n',
    's; 2 <= |s| <= 70; s in [ab]',
  ],
  flattened: [
    'Input\nThe first line contains two integers r and q (1 ≤ r, q ≤ 105).\nNext q lines contain integers li, ri (1 ≤ li ≤ ri ≤ r).',
    '9 2\n1 3\n4 4\n',
    'r q; q * (l ri); 1 <= r, q <= 10^5; 1 <= l <= ri <= r',
  ],
  queries: [
    `Input
The first line contains two integers n and q (1 ≤ n, q ≤ 300). The next q lines describe the queries.
1 p v (1 ≤ p ≤ n, 0 ≤ v ≤ 9) — a change.
2 l r (1 ≤ l ≤ r ≤ n) — a question.`,
    '4 2\n1 2 0\n2 1 4\n',
    'n q; q * (1 p v | 2 l r); 1 <= n, q <= 300; 1 <= p <= n; 0 <= v <= 9; 1 <= l <= r <= n',
  ],
};

export const korean: Table = {
  bounds: [
    '입력\n첫째 줄에 개구리의 수 N이 주어진다. N은 2보다 크거나 같고, 1,000보다 작거나 같다. 둘째 줄에는 정수 N개가 주어진다. 이 수는 절댓값이 500을 넘지 않는다.',
    '3\n5 -1 4\n',
    'N; a[N]; 2 <= N <= 1000; |a| <= 500',
  ],
  tests: [
    '입력\n첫째 줄에 테스트 케이스의 개수 T가 주어진다. (1 ≤ T ≤ 20) 각 테스트 케이스의 첫째 줄에 N과 M이 주어진다. (2 ≤ N ≤ 50, 1 ≤ M ≤ 80)\n다음 M개의 줄에 두 정수 u, v가 주어진다. (1 ≤ u, v ≤ N) u와 v는 서로 다르다.',
    '1\n3 2\n1 2\n2 3\n',
    'T; T * (N M; M * (u v)); 1 <= T <= 20; 2 <= N <= 50; 1 <= M <= 80; 1 <= u, v <= N; u != v',
  ],
  string: [
    '입력\n첫째 줄에 알파벳 대문자로만 이루어진 문자열 S가 주어진다. S의 길이는 30 이하이다.',
    'FROG\n',
    'S; S in [A-Z]; |S| <= 30',
  ],
};

/** Promises that no line expresses, and the section that each stands in. */
export const unread: Record<string, [sentence: string, section: string]> = {
  'an order in other words': ['Here a_i denotes the price of a frog, from the cheapest to the dearest.', 'input'],
  'what always exists': ['At least one such pair always exists.', 'output'],
  'a guarantee that a sample breaks': ['It is guaranteed that a_i is odd.', 'legend'],
  'a guarantee': ['It is guaranteed that some frog reaches the shore.', 'input'],
  'a guarantee in the legend': ['You may assume that the pond is never full.', 'legend'],
  'a guarantee in the output section': ['It is guaranteed that the answer exists.', 'output'],
  'a structure in the legend': ['The stones are given as a convex chain.', 'legend'],
  'a promise with no warning word': ['The stones were laid by the method above.', 'input'],
  'half of a sentence': ['All a_i are even, and their halves are Fibonacci numbers.', 'input'],
  'a bound on something else': ['The longest jump is at most 70.', 'input'],
  'a count of values': ['At least two integers are on the shore.', 'input'],
  'a condition': ['If n = 3, then a_i ≥ 2.', 'input'],
  'a formula of every pair': ['a_i + a_j ≤ 100.', 'input'],
  'a promise among the words about a value': ['The i-th number is the size of a stone, and no stones touch.', 'input'],
};
