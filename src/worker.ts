// The entry of the worker thread in which a problem's own TypeScript runs.
import { analyzeCalls } from './analyze/calls.ts';
import { problemCalls } from './problem/modules/calls.ts';
import { serve } from './problem/modules/serve.ts';
import { stressCalls } from './stress/calls.ts';

serve({ ...problemCalls, ...stressCalls, ...analyzeCalls });
