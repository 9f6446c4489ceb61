import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { statOf } from '../../../base/files.ts';
import { ProbeFailure } from '../../probe.ts';
import { installationOf } from '../../tools.ts';
import type { Ask, Tool } from '../../types.ts';

export async function probeJdk(found: string, ask: Ask): Promise<Tool> {
  const settings = await ask(found, ['-J-XshowSettings:properties', '-version']);
  // Up to Java 8, java.home is the runtime inside the JDK.
  const home = /java\.home = (.*)/.exec(settings)?.[1]?.replace(/\/jre$/, '');
  if (!home) throw new ProbeFailure('it does not say where it is installed');
  const version = /^javac .*/m.exec(settings)?.[0] ?? '';
  return { path: join(home, 'bin/javac'), version, roots: [home, ...installationOf(found)], facts: {} };
}

/** The command on PATH is often a wrapper; the real one stands beside the standard library. */
export async function probeKotlin(found: string, ask: Ask): Promise<Tool> {
  const prefix = dirname(dirname(realpathSync(found)));
  const homes = [
    prefix,
    join(prefix, 'libexec'),
    join(prefix, 'libexec/kotlin'),
    process.env.KOTLIN_HOME ?? prefix,
    '/snap/kotlin/current',
  ];
  const home = homes.find((folder) => statOf(join(folder, 'lib/kotlin-stdlib.jar')));
  if (!home) throw new ProbeFailure('its kotlin-stdlib.jar was not found; set KOTLIN_HOME');
  // Asking starts a JVM, so it is left for an installation that does not say.
  const build = statOf(join(home, 'build.txt'))
    ? readFileSync(join(home, 'build.txt'), 'utf8').trim()
    : (/kotlinc-jvm (\S+)/.exec(await ask(join(home, 'bin/kotlinc'), ['-version']))?.[1] ?? '');
  return {
    path: join(home, 'bin/kotlinc'),
    version: `kotlinc ${build}`.trim(),
    roots: [home],
    facts: { library: join(home, 'lib/kotlin-stdlib.jar') },
  };
}
