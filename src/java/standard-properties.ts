import { EOL, hostname, userInfo } from 'node:os';
import { delimiter, sep } from 'node:path';

/** System properties that Java Heritrix always has, and that are not set here. */
export const JAVA_ONLY_PROPERTIES = `heritrix.home heritrix.out heritrix.runtimeName java.home java.version
  os.name os.arch os.version user.language user.country user.timezone file.encoding`.split(/\s+/);

/** The system properties that Java and Heritrix set by themselves. */
export function standardProperties(): Record<string, string> {
  const { username, homedir } = account();
  return {
    'user.name': username,
    'user.home': homedir,
    'user.dir': workingFolder(),
    // Unlike Node, Java does not look at TMPDIR.
    'java.io.tmpdir': '/tmp',
    'file.separator': sep,
    'path.separator': delimiter,
    'line.separator': EOL,
    'heritrix.hostname': hostname(),
    'heritrix.pid': String(process.pid),
    'heritrix.port': '8443',
  };
}

/** It may have been deleted, which a job that does not use it need not mind. */
function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return '.';
  }
}

/** Java asks the list of accounts before `HOME`. A container's user may not be in it. */
function account(): { username: string; homedir: string } {
  try {
    return userInfo();
  } catch {
    return { username: '?', homedir: process.env.HOME ?? '?' };
  }
}
