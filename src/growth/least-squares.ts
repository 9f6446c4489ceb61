export interface Sample {
  x: number;
  ms: number;
  doubtMs: number;
}

/** A constant, plus `ms × x^exponent` for each term. */
export interface Model {
  terms: { exponent: number; ms: number }[];
  /** The sum of the squared misses, each in units of its doubt. */
  cost: number;
}

/** Weighted least squares for one or two terms. Undefined unless every term comes out positive. */
export function fitTerms(samples: readonly Sample[], exponents: [number] | [number, number]): Model | undefined {
  const weights = samples.map(({ doubtMs }) => doubtMs ** -2);
  const dot = (a: number[], b: number[]): number =>
    weights.reduce((sum, weight, index) => sum + weight * (a[index] ?? 0) * (b[index] ?? 0), 0);
  const ones = samples.map(() => 1);
  // Taking the mean off every column takes the constant out of the equations.
  const centred = (column: number[]): number[] => {
    const mean = dot(column, ones) / dot(ones, ones);
    return column.map((value) => value - mean);
  };
  const y = centred(samples.map(({ ms }) => ms));
  const [u = [], v] = exponents.map((exponent) => centred(samples.map(({ x }) => x ** exponent)));

  const b = v ? (dot(u, u) * dot(v, y) - dot(u, v) * dot(u, y)) / (dot(u, u) * dot(v, v) - dot(u, v) ** 2) : 0;
  const a = (dot(u, y) - (v ? b * dot(u, v) : 0)) / dot(u, u);
  const terms = exponents.map((exponent, index) => ({ exponent, ms: index === 0 ? a : b }));
  const misses = y.map((ms, index) => ms - a * (u[index] ?? 0) - b * (v?.[index] ?? 0));
  return terms.every(({ ms }) => ms > 0) ? { terms, cost: dot(misses, misses) } : undefined;
}
