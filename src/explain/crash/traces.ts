export const TRACED_LANGUAGES = ['java', 'kotlin', 'python', 'pypy', 'javascript', 'typescript'];

/** The innermost line of the user's file in the trace of the exception that ended the program. */
export function lineInTrace(stderr: string, fileName: string): number | undefined {
  // Python lists the innermost frame last.
  const python = numbersAfter(stderr, `File "${fileName}", line `).at(-1);
  if (python) return python;
  // The JVM lists the root cause last, and it may have no frame of the user's.
  const sections = stderr.split(/^(?=Caused by: |Exception in thread )/m).reverse();
  const frames = sections.flatMap((section) => section.split('\n').filter((line) => /^\s+at /.test(line)));
  const inFrames = frames.map((frame) => lineOf(frame, fileName)).find(Boolean);
  // Node heads its report with the place of the throw, which is all there is when the frames are its own.
  return inFrames ?? lineOf(stderr, fileName);
}

/** The first `FILE:LINE` in a text. */
export function lineOf(text: string, fileName: string): number | undefined {
  return numbersAfter(text, `${fileName}:`)[0];
}

function numbersAfter(text: string, marker: string): number[] {
  const pieces = text.split(marker);
  // A marker that continues a word belongs to another file: Scanner.java is not r.java.
  return pieces
    .slice(1)
    .filter((_, index) => /(^|[\s(])$/.test(pieces[index]?.slice(-1) ?? ''))
    .map((piece) => Number.parseInt(piece, 10))
    .filter((line) => line > 0);
}
