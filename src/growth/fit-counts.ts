import { type Steps, totalOf } from '../language/counting/steps.ts';
import { type Fit, MAX_EXPONENT, MIN_POINTS } from './fit.ts';

/** The steps of one run, beyond those that every run takes. */
export interface Count {
  size: number;
  steps: Steps;
}

interface Site {
  /** By rising size. */
  steps: number[];
  power: number;
}

/** The steepest sites decide the exponent once they would take this share of all steps at full size. */
const LEADING_SHARE = 0.05;
/** Sites whose powers are this close belong to one term. */
const SAME_TERM = 0.25;
/** A site with fewer steps than this follows rounding more than any law. */
const MIN_STEPS = 20;
/** A power that fits no better than this, between neighbouring sizes, is only an average. */
const MAX_MARGIN = 1;
/** A site that fits no better than this trades work with others, as the branches of a sort do. */
const MAX_SITE_MARGIN = 0.4;

/**
 * Fits a power to each site by itself, and takes the steepest that matter at `maxSize`. A fit to the totals would be
 * flattened by whatever is large at the sizes that can be run, such as reading the input.
 */
export function fitCounts(counts: readonly Count[], maxSize: number): Fit {
  const sizes = counts.map(({ size }) => size);
  const topSize = sizes.at(-1) ?? 0;
  if (counts.length < MIN_POINTS) return { shape: 'too-slow' };
  const sites = sitesOf(counts).filter(({ power }) => power > 0);
  if (sites.length === 0) return { shape: 'too-fast' };

  const atMax = (site: Site): number => stepsAt(site, maxSize / topSize);
  let left = LEADING_SHARE * sum(sites.map(atMax));
  const leader = sites
    .sort((a, b) => b.power - a.power)
    .find((site) => {
      left -= atMax(site);
      return left <= 0;
    }) as Site;
  const term = sites.filter(({ power }) => Math.abs(power - leader.power) <= SAME_TERM);
  const steps = sizes.map((_, index) => sum(term.map((site) => site.steps[index] ?? 0)));
  if (Math.min(...slopes(sizes, steps, 1).slice(-2)) > MAX_EXPONENT) return { shape: 'explosive' };

  const exponent = powerOf(sizes, steps);
  const margin = marginOf(sizes, steps);
  return { shape: margin > MAX_MARGIN ? 'irregular' : 'power', exponent, margin };
}

/** The steps that a run of any size would take, if each site keeps to its power. */
export function projectSteps(counts: readonly Count[], size: number): number {
  const { size: topSize, steps } = counts.at(-1) as Count;
  const sites = sitesOf(counts);
  const unfitted = totalOf(steps) - sum(sites.map((site) => stepsAt(site, 1)));
  return unfitted + sum(sites.map((site) => stepsAt(site, size / topSize)));
}

/** Those that run at every size. One that only begins part of the way up would seem to grow without bound. */
function sitesOf(counts: readonly Count[]): Site[] {
  const sizes = counts.map(({ size }) => size);
  const fitted = (steps: number[]): Site => ({ steps, power: powerOf(sizes, steps) });
  const all = [...(counts.at(-1)?.steps.keys() ?? [])].map((site) => counts.map(({ steps }) => steps.get(site) ?? 0));
  const isRegular = (steps: number[]): boolean => Math.min(...steps) > 0 && Math.max(...steps) >= MIN_STEPS;
  const regular = all.filter(isRegular);
  // If most of the work moves from site to site as the size changes, only the totals follow a law.
  const rest = counts.map(({ steps }, index) => totalOf(steps) - sum(regular.map((each) => each[index] ?? 0)));
  const totals = counts.map(({ steps }) => totalOf(steps));
  const isRestHeavy = (rest.at(-1) ?? 0) > (totals.at(-1) ?? 0) / 2;
  if (isRestHeavy) return [totals].filter(isRegular).map(fitted);
  const erratic = regular.filter((steps) => marginOf(sizes, steps) > MAX_SITE_MARGIN);
  const pooled = sizes.map((_, index) => sum(erratic.map((steps) => steps[index] ?? 0)));
  return [...regular.filter((steps) => !erratic.includes(steps)), ...[pooled].filter(isRegular)].map(fitted);
}

function stepsAt({ steps, power }: Site, ratio: number): number {
  return (steps.at(-1) ?? 0) * ratio ** power;
}

/** The median of the slopes between all pairs of sizes, which one odd input cannot bend. */
function powerOf(sizes: readonly number[], steps: readonly number[]): number {
  const all = sizes.flatMap((_, gap) => (gap > 0 ? slopes(sizes, steps, gap) : [])).sort((a, b) => a - b);
  return ((all[(all.length - 1) >> 1] ?? 0) + (all[all.length >> 1] ?? 0)) / 2;
}

/** How far the slope over any three neighbouring sizes is from the power. */
function marginOf(sizes: readonly number[], steps: readonly number[]): number {
  const power = powerOf(sizes, steps);
  return Math.max(...slopes(sizes, steps, 2).map((slope) => Math.abs(slope - power)));
}

/** On logarithmic axes, between the sizes that are `gap` places apart. */
function slopes(sizes: readonly number[], steps: readonly number[], gap: number): number[] {
  const rise = (values: readonly number[], from: number): number =>
    Math.log((values[from + gap] ?? 1) / (values[from] ?? 1));
  return sizes.slice(gap).map((_, from) => rise(steps, from) / rise(sizes, from));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
