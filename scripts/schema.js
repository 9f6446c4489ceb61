// Writes judge.schema.json from the config's own schema. A test fails when the two differ.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import { buildSync } from 'esbuild';

const root = join(import.meta.dirname, '..');
const outfile = join(root, '.build/schema.mjs');
buildSync({
  entryPoints: [join(root, 'src/config/schema.ts')],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
});
const { configSchema } = await import(outfile);
writeFileSync(
  join(root, 'judge.schema.json'),
  `${JSON.stringify(toJsonSchema(configSchema, { errorMode: 'ignore' }), null, 2)}\n`,
);
