/** Quoted, if a POSIX shell would otherwise not take it as one plain word. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{M}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
