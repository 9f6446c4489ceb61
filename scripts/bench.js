// `npm run bench [PART...]`: runs the default export of each file in bench/parts, and prints its rows.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus, release } from 'node:os';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';

const root = join(import.meta.dirname, '..');
const parts = readdirSync(join(root, 'bench/parts'))
  .filter((name) => name.endsWith('.ts'))
  .map((name) => basename(name, '.ts'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : parts;
if (!chosen.every((name) => parts.includes(name))) {
  console.error(`error: the parts of the benchmark are ${parts.join(', ')}`);
  process.exit(2);
}

execFileSync(process.execPath, [join(root, 'scripts/build.js')], { stdio: 'inherit' });
console.log(`${cpus().length} × ${cpus()[0]?.model}, kernel ${release()}, Node.js ${process.version}`);
// Each part has its own copy of the kit, which cleans up at exit.
process.setMaxListeners(0);
for (const name of chosen) {
  const outfile = join(root, '.build', `${name}.mjs`);
  buildSync({
    entryPoints: [join(root, 'bench/parts', `${name}.ts`)],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  console.log(`\n${name}`);
  for await (const { what, measured, target, met } of (await import(outfile)).default()) {
    console.log(`  ${what}: ${measured}${target ? `  [${met ? 'met' : 'MISSED'}: ${target}]` : ''}`);
  }
}
