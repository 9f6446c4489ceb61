// `npm run judge`: rebuilds the program if its source is newer, then runs it.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const program = join(root, 'dist/judge.cjs');

if (!existsSync(join(root, 'node_modules/esbuild'))) {
  console.error('error: the dependencies are not installed: run npm ci first');
  process.exit(2);
}
const builtMs = existsSync(program) ? statSync(program).mtimeMs : 0;
const sources = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).map((name) => join('src', name));
if ([...sources, 'package.json', 'scripts/build.js'].some((name) => statSync(join(root, name)).mtimeMs > builtMs)) {
  try {
    execFileSync(process.execPath, [join(root, 'scripts/build.js')], { stdio: ['ignore', 2, 2] });
  } catch {
    process.exit(3);
  }
}
createRequire(import.meta.url)(program);
