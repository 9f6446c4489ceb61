import { formatMs, plural } from '../base/units.ts';
import type { GrowthResult } from '../growth/result.ts';
import { headingLines } from './judge.ts';
import { formatLongMs, plotLines } from './plot.ts';
import { readLines, unreadLines } from './reading.ts';
import { bold, dim, paint, paragraphs, VERDICT_NAMES, warningLines } from './terminal.ts';

type Family = NonNullable<GrowthResult['family']>;

/** The largest margins of an exponent that is sure, and of one that is fairly sure. */
const SURE = 0.25;
const FAIRLY_SURE = 0.5;
/** Up to this size, lower terms and constants weigh as much as the leading one. */
const TINY_SIZE = 20;

export function growthReport(result: GrowthResult): string[] {
  const { family, failure, limits, points, projectedMs, startupMs } = result;
  if (!family || !limits) {
    const verdict = failure?.verdict ?? 'JE';
    const title = `${paint(verdict, bold(`${verdict} ${VERDICT_NAMES[verdict]}`))}  nothing could be timed`;
    return paragraphs(headingLines(result), failure?.message.split('\n').slice(0, 60), [title]);
  }
  const isProjected = projectedMs !== null && points.at(-1)?.size !== family.maxSize;
  return paragraphs(
    headingLines(result, [
      family.compared > 1 ? `${family.name} inputs, the slowest of ${plural(family.compared, 'kind')}` : '',
      `${family.sizeName} scales the whole input`,
      `start-up ${formatMs(startupMs ?? 0)}`,
    ]),
    [...readLines(result), ...unreadLines(result)],
    plotLines({
      points,
      projected: isProjected ? { size: family.maxSize, cpuMs: roughly(projectedMs) } : undefined,
      limitMs: limits.timeMs,
      sizeName: family.sizeName,
    }),
    warningLines(result.warnings),
    [
      `${bold(growthClause(result, family))}${referenceClause(result, family)}; ${timeClause(result, family, limits.timeMs, isProjected)}`,
      ...certaintyLines(result, family).map((line) => dim(line)),
    ],
  );
}

function growthClause({ shape, exponent }: GrowthResult, { sizeName }: Family): string {
  if (shape === 'too-fast') return 'too fast to tell how its time grows';
  if (shape === 'too-slow') return 'too few sizes could be timed to tell how its time grows';
  if (shape === 'explosive') return `time is not a power of ${sizeName}: it grows faster, perhaps exponentially`;
  if (exponent === null) return `time is not a power of ${sizeName}: it jumps`;
  return shape === 'irregular'
    ? `time is not a steady power of ${sizeName}: on average it grows like ${power(sizeName, exponent)}`
    : `time grows like ${power(sizeName, exponent)}`;
}

function referenceClause({ shape, referenceExponent }: GrowthResult, { sizeName }: Family): string {
  if (referenceExponent === null) return '';
  return `${shape === 'power' ? ', the reference' : '; the reference grows'} like ${power(sizeName, referenceExponent)}`;
}

function timeClause(result: GrowthResult, family: Family, limitMs: number, isProjected: boolean): string {
  const { projectedMs, points } = result;
  const limit = `limit ${formatMs(limitMs)}`;
  const last = points.at(-1);
  if (projectedMs === null)
    return last ? `${formatMs(last.cpuMs)} at ${family.sizeName} = ${last.size} of ${family.maxSize}, ${limit}` : limit;
  const time = isProjected ? `about ${formatLongMs(roughly(projectedMs))}` : formatMs(projectedMs);
  return `${paint(projectedMs > limitMs ? 'TLE' : 'AC', time)} at ${family.sizeName} = ${family.maxSize}, ${limit}`;
}

function roughly(ms: number): number {
  return Number(ms.toPrecision(2));
}

function certaintyLines(
  { shape, margin, points, countedPoints }: GrowthResult,
  { sizeName, maxSize }: Family,
): string[] {
  if (margin === null) return [];
  const fitted = countedPoints ?? points;
  if (maxSize <= TINY_SIZE)
    return [`unsure: sizes up to ${maxSize} are too small to tell; if there are larger ones, pass --input`];
  const word = shape !== 'power' || margin > FAIRLY_SURE ? 'unsure' : margin > SURE ? 'fairly sure' : 'sure';
  const range = `${sizeName} = ${fitted[0]?.size} to ${fitted.at(-1)?.size}`;
  const how = countedPoints ? 'by counting steps' : 'by the clock';
  const cure = countedPoints ? 'a longer --for' : 'a quieter machine or a longer --for';
  return [
    `${word}: the exponent is within ${Math.max(0.1, margin).toFixed(1)} over ${range}, ${how}`,
    ...(3 * (points.at(-1)?.size ?? 0) < maxSize ? ['larger sizes were not fitted, and may grow faster'] : []),
    ...(word === 'unsure' ? [`${cure} may settle it`] : []),
  ];
}

function power(sizeName: string, exponent: number): string {
  return `${sizeName}^${exponent.toFixed(1)}`;
}
