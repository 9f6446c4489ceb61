import { packagePath } from '../../base/installation.ts';
import type { Tracing } from '../types.ts';

/** The warm host loads `tracer.py`. A fixed hash seed makes sets of strings, and so traces, repeat. */
export const tracePython: Tracing = (source, builder) => {
  const tracer = packagePath('src/language/coverage/tracer.py');
  return builder.build(source, { env: { JUDGE_TRACER: tracer, PYTHONHASHSEED: '0' }, readable: [tracer] });
};
