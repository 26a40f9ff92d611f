import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, runTool } from './tools.js';

export const HERITRIX_VERSION = '3.13.0';

const BERKELEY_DB = '<groupId>com.sleepycat</groupId><artifactId>je</artifactId>';

// The Berkeley DB release that Heritrix asks for is not on Maven Central, so a later one takes its place.
const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>inheritrix</groupId><artifactId>released-heritrix</artifactId><version>0</version>
  <dependencies>
    <dependency>${BERKELEY_DB}<version>18.3.12</version></dependency>
    <dependency>
      <groupId>org.archive.heritrix</groupId><artifactId>heritrix-contrib</artifactId>
      <version>${HERITRIX_VERSION}</version>
      <exclusions><exclusion>${BERKELEY_DB}</exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
`;

/** The folder of released Heritrix's jars, which are fetched on first use. */
export function getHeritrix() {
  const home = cacheFolder(`heritrix-${HERITRIX_VERSION}`);
  const jars = join(home, 'lib');
  if (!existsSync(jars)) {
    console.error(`Fetching Heritrix ${HERITRIX_VERSION} into ${home}`);
    writeFileSync(join(home, 'pom.xml'), POM);
    runTool('mvn', ['--batch-mode', '--quiet', 'dependency:copy-dependencies', '-DoutputDirectory=partial'], home);
    renameSync(join(home, 'partial'), jars);
  }
  return jars;
}
