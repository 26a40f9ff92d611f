import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PROFILE = new URL('../../profiles/default/crawler-beans.cxml', import.meta.url);

const IMPOLITE = {
  'metadata.operatorContactUrl': 'http://operator.test/',
  'metadata.jobName': 'bench',
  'disposition.delayFactor': 0,
  'disposition.minDelayMs': 0,
  'disposition.maxDelayMs': 0,
  'frontier.retryDelaySeconds': 0,
  'frontier.maxRetries': 5,
};

const asXml = (value) => String(value).replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * Replaces `folder` with the default profile, without politeness and confined to `web`. `seeds` is any iterable, and
 * `beans` is XML to add.
 */
export function makeJob(folder, web, { seeds, settings, beans = '' }) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const overrides = Object.entries({ ...IMPOLITE, ...settings }).map(
    ([path, value]) => `<prop key="${asXml(path)}">${asXml(value)}</prop>`,
  );
  let config = readFileSync(PROFILE, 'utf8');
  config = insertAfter(config, /id="longerOverrides"[^]*?<props>/, overrides.join('\n'));
  config = insertAfter(config, /SchemeNotInSetDecideRule"\s*\/>/, confiningRule(web));
  config = insertAfter(config, /(?=<\/beans>\s*$)/, beans);
  writeFileSync(join(folder, 'crawler-beans.cxml'), config);
  writeLines(join(folder, 'seeds.txt'), seeds);
}

/** Comes last, so that no embed reaches a numeric host, a name in the hosts file or another local port. */
function confiningRule({ ports }) {
  const testWeb = `dns:[\\w.-]+\\.test$|https?://[\\w.-]+\\.test:(?:${Object.values(ports).join('|')})/.*`;
  return `<bean class="org.archive.modules.deciderules.MatchesRegexDecideRule">
    <property name="decision" value="REJECT"/><property name="regex" value="(?!${testWeb}).*"/></bean>`;
}

function insertAfter(config, place, addition) {
  if (!place.test(config)) throw new Error(`The default profile no longer matches ${place}.`);
  return config.replace(place, (found) => `${found}\n${addition}`);
}

export function writeLines(file, lines) {
  let pending = '';
  for (const line of lines) {
    pending += `${line}\n`;
    if (pending.length < 1 << 20) continue;
    appendFileSync(file, pending);
    pending = '';
  }
  appendFileSync(file, pending);
}
