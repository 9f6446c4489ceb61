import * as v from 'valibot';
import { readToml, warnOfUnknownKeys } from '../documents.ts';
import type { Package } from '../package.ts';

export const INFO = 'info.toml';

const flag = v.optional(v.boolean());
const number = v.pipe(v.union([v.number(), v.bigint()], 'expected a number'), v.transform(Number));

const schema = v.looseObject({
  title: v.optional(v.string()),
  timelimit: v.pipe(number, v.gtValue(0, 'expected a number above 0')),
  forum: v.optional(v.string()),
  checker: v.optional(v.string(), 'checker.cpp'),
  verifier: v.optional(v.string(), 'verifier.cpp'),
  tests: v.array(v.object({ name: v.string(), number: v.pipe(number, v.integer(), v.minValue(0)) })),
  solutions: v.optional(
    v.array(
      v.object({
        name: v.string(),
        expect: v.optional(v.picklist(['AC', 'WA', 'TLE', 'RE'])),
        wrong: flag,
        allow_wa: flag,
        allow_tle: flag,
        allow_re: flag,
        function: flag,
      }),
    ),
    [],
  ),
  params: v.optional(v.record(v.string(), v.union([v.bigint(), v.number(), v.string()])), {}),
});

export type Info = v.InferOutput<typeof schema>;

export async function readInfo(pack: Package): Promise<Info> {
  const info = await readToml(pack, INFO, schema);
  warnOfUnknownKeys(pack, INFO, info, Object.keys(schema.entries));
  return info;
}

/** The params.h that its programs include. */
export function headerOf({ params }: Info): string {
  const literalOf = (value: bigint | number | string): string => {
    if (typeof value === 'bigint') return `(long long)${value}`;
    return typeof value === 'string' ? JSON.stringify(value) : value.toExponential();
  };
  return Object.entries(params)
    .map(([name, value]) => `#define ${name} ${literalOf(value)}\n`)
    .join('');
}
