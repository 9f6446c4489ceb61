import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Tests run the built program, and share one cache that is not the user's. */
export default function setup() {
  execFileSync(process.execPath, [join(import.meta.dirname, '../../scripts/build.js')], { stdio: 'inherit' });
  const root = mkdtempSync(join(realpathSync(tmpdir()), 'judge-tests-'));
  process.env.JUDGE_TEST_ROOT = root;
  process.env.JUDGE_CACHE_DIR = process.env.JUDGE_TEST_CACHE ?? join(root, 'cache');
  process.env.XDG_CONFIG_HOME = join(root, 'config');
  // Node reads these certificates at every start, which doubles its time.
  delete process.env.NODE_EXTRA_CA_CERTS;
  for (const name of Object.keys(process.env)) if (/^(npm_|INIT_CWD)/.test(name)) delete process.env[name];
  return () => rmSync(root, { recursive: true, force: true });
}
