/** An error with a message fit to show as it is, and a stable `code` for scripts. */
export abstract class JudgeError extends Error {
  readonly code: string;
  abstract readonly exitStatus: number;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** The call, the config or the test data is wrong. */
export class UsageError extends JudgeError {
  override readonly name = 'UsageError';
  readonly exitStatus = 2;
}

/** The judge, or one of a problem's own programs, failed: JE, and never the contestant's fault. */
export class JudgeFault extends JudgeError {
  override readonly name = 'JudgeFault';
  readonly exitStatus = 3;
}

/** The caller's signal was aborted. */
export class Interrupted extends JudgeError {
  override readonly name = 'Interrupted';
  readonly exitStatus = 130;

  constructor() {
    super('interrupted', 'interrupted');
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined;
}

export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes(systemCodeOf(error) ?? '');
}

export function asJudgeError(error: unknown): JudgeError {
  if (error instanceof JudgeError) return error;
  if (isDiskFull(error)) {
    return new JudgeFault('disk-full', `the disk is full: free some space, or move JUDGE_CACHE_DIR or TMPDIR`);
  }
  return new JudgeFault(systemCodeOf(error) ? 'system' : 'internal', messageOf(error));
}
