/** How many steps a run took at each site: a block of the program, or a place where it calls for bulk work. */
export type Steps = ReadonlyMap<string, number>;

/** Every counter ends a run with this line on stderr: `judge-steps 17=4000 23=12`. */
const REPORT = /^judge-steps((?: \S+=\d+)*)$/gm;

/** Undefined if the run ended before its counter could report. */
export function stepsIn(stderr: string): Steps | undefined {
  const pairs = [...stderr.matchAll(REPORT)].at(-1)?.[1];
  if (pairs === undefined) return undefined;
  return new Map([...pairs.matchAll(/(\S+)=(\d+)/g)].map(([, site = '', steps]) => [site, Number(steps)]));
}

export function totalOf(steps: Steps): number {
  return [...steps.values()].reduce((sum, each) => sum + each, 0);
}

export function stepsBeyond(steps: Steps, startup: Steps): Steps {
  return new Map([...steps].map(([site, count]) => [site, Math.max(0, count - (startup.get(site) ?? 0))]));
}
