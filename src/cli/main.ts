import { asJudgeError, Interrupted } from '../base/errors.ts';
import { version } from '../base/installation.ts';
import { printable, printableCopy, printableJson } from '../report/escape.ts';
import { ProgressLine } from '../report/progress.ts';
import type { Terminal } from './command.ts';
import { parseArguments } from './parse.ts';

const STOPPING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs one command line, and returns the exit status. */
export async function main(args: string[]): Promise<number> {
  const terminal = openTerminal(args.includes('--json') || args.includes('--json=true'));
  try {
    const invocation = parseArguments(args);
    if (invocation.kind === 'run') return await invocation.command.run(invocation.flags, invocation.operands, terminal);
    if (invocation.kind === 'version') terminal.show({ schemaVersion: 1, version }, () => [version]);
    else {
      const help = await (await import('./help.ts')).helpFor(invocation.command);
      terminal.show({ schemaVersion: 1, help }, () => [help]);
    }
    return 0;
  } catch (thrown) {
    const error = asJudgeError(thrown);
    const { code, message, exitStatus } = error;
    if (terminal.json)
      terminal.show(
        { schemaVersion: 1, ...(exitStatus === 3 && { verdict: 'JE' }), error: { code, message } },
        () => [],
      );
    else
      terminal.note(
        error instanceof Interrupted ? message : `${exitStatus === 3 ? 'JE, a judge error' : 'error'}: ${message}`,
      );
    return exitStatus;
  }
}

function openTerminal(json: boolean): Terminal {
  const progress = new ProgressLine();
  const stop = new AbortController();
  for (const name of STOPPING_SIGNALS) process.on(name, () => interrupt(stop));
  return {
    json,
    signal: stop.signal,
    onProgress: progress.update,
    show(result, render) {
      progress.clear();
      const lines = json ? [printableJson(result)] : render(printableCopy(result));
      if (lines.length > 0) write(process.stdout, `${lines.join('\n')}\n`);
    },
    note(message) {
      progress.clear();
      write(process.stderr, `${printable(message)}\n`);
    },
  };
}

/** npm forwards a Ctrl-C that we also got from the terminal, so a second signal cannot mean "now": a timer does. */
function interrupt(stop: AbortController): void {
  stop.abort();
  setTimeout(() => process.exit(new Interrupted().exitStatus), 3000).unref();
}

/** A reader that has left (`| head`) changes nothing; a report that could not be written is a judge error. */
function write(stream: NodeJS.WriteStream, text: string): void {
  if (stream.listenerCount('error') === 0) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EPIPE' || stream === process.stderr) return;
      process.stderr.write(`JE, a judge error: cannot write the report: ${error.message}\n`);
      process.exit(3);
    });
  }
  stream.write(text);
}
