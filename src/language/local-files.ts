export function localFileWarning(action: 'read its input from' | 'wrote its output to', name: string): string {
  return `the program ${action} ${name}, which an online judge would not allow: use standard input and output there`;
}
