/** A stream that each reader gets from its start, since a program that needs a file is started twice. */
export function replayable(stream: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const source = stream[Symbol.asyncIterator]();
  const steps: Promise<IteratorResult<Buffer>>[] = [];
  return {
    [Symbol.asyncIterator]() {
      let at = 0;
      return {
        next() {
          if (at === steps.length) steps.push(source.next());
          return steps[at++] as Promise<IteratorResult<Buffer>>;
        },
      };
    },
  };
}

/** No piece is empty, and none is longer than `mostBytes`. */
export async function* inPieces(stream: AsyncIterable<Buffer>, mostBytes: number): AsyncGenerator<Buffer> {
  for await (const chunk of stream) {
    for (let at = 0; at < chunk.length; at += mostBytes) yield chunk.subarray(at, at + mostBytes);
  }
}
