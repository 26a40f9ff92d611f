// Jobs whose bulk stands in the config itself. Every thread builds its beans from that.
import { megabytes } from '../command-line.js';
import { withWeb } from '../harness/measure.js';
import { serveGenerated } from '../harness/serve-generated.js';
import { numbered } from '../workloads.js';
import { hasQueuedSeeds } from './backlog.js';

const settings = { 'statisticsTracker.intervalSeconds': 1 };

const joined = (count, make) => [...numbered(count, make)].join('\n');
const values = (name, texts) => `<property name="${name}"><list>${texts}</list></property>`;

const association = (prefixes, sheet) => `<bean class="org.archive.crawler.spring.SurtPrefixesSheetAssociation">
  ${values('surtPrefixes', prefixes)}
  ${values('targetSheetNames', `<value>${sheet}</value>`)}
</bean>`;

const prefixOf = (site) => `<value>http://(test,site-${site},</value>`;

const sheetFor = (site) => `<bean id="site${site}" class="org.archive.spring.Sheet">
  <property name="map"><map><entry key="frontier.queueTotalBudget" value="${1000 + site}"/></map></property>
</bean>
${association(prefixOf(site), `site${site}`)}`;

/** `jobOf` gets the size and the address of a numbered site. */
function configCase(unit, defaultSize, jobOf) {
  return {
    unit,
    defaultSize,
    run: (size, { crawl, print }) =>
      withWeb(
        serveGenerated((request, response) => response.end('page')),
        async (web) => {
          const seedOf = (site) => `http://www.site-${site}.test:${web.ports.http}/`;
          const job = { seeds: [seedOf(0)], ...jobOf(size, seedOf) };
          const { firstFetchSeconds, peakBytes } = await crawl(web, {
            ...job,
            settings: { ...settings, ...job.settings },
          });
          print(`first fetch at ${firstFetchSeconds.toFixed(2)} s, peak ${megabytes(peakBytes)}`);
        },
      ),
  };
}

export const inline = configCase('seeds in the config', 1_000_000, (size, seedOf) => ({
  beans: `<bean id="inlineSeeds" class="org.archive.spring.ConfigString">
    <property name="value"><value>${joined(size, seedOf)}</value></property></bean>`,
  settings: { 'seeds.textSource': '#{inlineSeeds}' },
  until: hasQueuedSeeds(size),
}));

export const prefixes = configCase('prefixes of one sheet', 500_000, (size) => ({
  beans: association(joined(size, prefixOf), 'smallBudget'),
}));

export const sheets = configCase('sheets, each with its site', 20_000, (size) => ({ beans: joined(size, sheetFor) }));
