export { Interrupted, JudgeError, JudgeFault, UsageError } from './base/errors.ts';
export type { Checker, CheckerInput, CheckerResult } from './check/outcome.ts';
export type { SubmissionInfo } from './judge/entrant.ts';
export { type JudgeOptions, judge } from './judge/judge.ts';
export type { CaseResult, Evidence, Excerpt, Failure, GroupResult, JudgeResult, SuiteResult } from './judge/result.ts';
export type { Limits } from './run/types.ts';
export { VERDICTS, type Verdict } from './run/verdict.ts';
export type { ProblemOptions, Progress, SessionOptions, SubmissionOptions } from './session/options.ts';
