import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { engines } from '../../bench/harness/engines.js';
import { makeJob } from '../../bench/harness/make-job.js';
import { withWeb } from '../../bench/harness/measure.js';
import { runEngine } from '../../bench/harness/run-engine.js';
import { serveGenerated } from '../../bench/harness/serve-generated.js';
import { cacheFolder, HarnessError } from '../../bench/harness/tools.js';
import { answerWith, SEEDED_SITES, sitesOf } from './sites.js';

const JOBS = {
  stock: {},
  altered: {
    'scope.rules[2].maxHops': 3,
    'metadata.robotsPolicyName': 'ignore',
    'extractorHtml.extractJavascript': false,
    'extractorHtml.treatFramesAsEmbedLinks': false,
    'candidates.processErrorOutlinks': true,
    'fetchHttp.maxLengthBytes': 600_000,
    'fetchHttp.acceptCompression': true,
  },
};

/** Crawls the test sites with both engines, then replays Heritrix's crawl. Returns whether `compare` finds all the same. */
export async function checkSites() {
  const [heritrix, ours] = [engines.heritrix(), engines.inheritrix()];
  const folderOf = (maker, name) => join(cacheFolder('conformance', maker), name);
  let sites;
  const respond = ({ headers, url }, response) => answerWith(sites[headers.host.split('.')[0]]?.[url], response);
  await withWeb(serveGenerated(respond, { hasRobotsTxt: true }), async (web) => {
    const origin = (name) => `http://${name}.test:${web.ports.http}`;
    sites = sitesOf(origin);
    for (const [name, settings] of Object.entries(JOBS)) {
      for (const engine of [heritrix, ours]) {
        makeJob(folderOf(engine.name, name), web, { seeds: SEEDED_SITES.map((site) => `${origin(site)}/`), settings });
        await runEngine(engine, folderOf(engine.name, name), web, { limitSeconds: 600 });
      }
    }
  });

  const command = (...args) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [ours.script, ...args], { encoding: 'utf8' });
    if (status !== 0 && (status !== 1 || args[0] !== 'compare'))
      throw new HarnessError(`inheritrix ${args.join(' ')} failed:\n${stderr}`);
    return { isSame: status === 0, stdout };
  };
  let agrees = true;
  for (const name of Object.keys(JOBS)) {
    const [reference, replayed] = [folderOf(heritrix.name, name), folderOf('replay', name)];
    rmSync(replayed, { recursive: true, force: true });
    mkdirSync(replayed);
    for (const file of readdirSync(reference).filter((each) => /\.(cxml|txt)$/.test(each)))
      copyFileSync(join(reference, file), join(replayed, file));
    command('replay', replayed, reference);
    for (const [what, folder] of Object.entries({ crawl: folderOf(ours.name, name), replay: replayed })) {
      const { isSame, stdout } = command('compare', reference, folder);
      console.log(`sites, ${name} job, our ${what}: ${isSame ? /^URLs +(.*)/m.exec(stdout)[1] : `\n${stdout}`}`);
      agrees &&= isSame;
    }
  }
  return agrees;
}
