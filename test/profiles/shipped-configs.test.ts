import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { switchesOf } from '../../src/cli/improve-flag.js';
import { buildContainer, classNameOf, createPlainRegistry, readConfig, settingsOf } from '../../src/container/index.js';
import { builtInBeans } from '../../src/engine/built-in-beans.js';
import { serveSite } from '../../jobs/example/serve-site.js';

const load = (file, options = {}) =>
  buildContainer(readConfig(`${import.meta.dirname}/../../${file}`, options), createPlainRegistry(builtInBeans.flat()));

describe('the shipped configs', () => {
  it('has a default profile that only lacks a contact URL', () => {
    const profile = load('profiles/default/crawler-beans.cxml');
    const lacking = [];
    profile.get('metadata').checkBeforeLaunch((_message, name) => lacking.push(name));
    expect(lacking).to.eql(['operatorContactUrl']);
    expect(profile.notes).to.eql([]);
  });

  it('has a modern profile that is the default one with all improvements', () => {
    const text = (name) => readFileSync(`${import.meta.dirname}/../../profiles/${name}/crawler-beans.cxml`, 'utf8');
    const withoutComments = (config) => config.replace(/<!--.*?-->\s*/gs, '');
    expect(withoutComments(text('modern')).replace(/<bean id="improvements".*?<\/bean>\s*/s, '')).to.equal(
      withoutComments(text('default')),
    );
    expect(load('profiles/modern/crawler-beans.cxml').get('improvements').describe()).to.equal(
      switchesOf('all').join(' '),
    );
  });

  it("spells out the profile's own beans and the real defaults in the example config", () => {
    const [profile, example] = ['profiles/default/crawler-beans.cxml', 'crawler-beans.cxml.example'].map((file) =>
      load(file),
    );
    const outline = (job) => job.names.map((name) => `${name} ${classNameOf(job.get(name))}`);
    expect(outline(example)).to.eql(outline(profile));
    for (const name of [
      'fetchHttp',
      'extractorHtml',
      'preconditions',
      'disposition',
      'frontier',
      'warcWriter',
      'crawlLimiter',
    ]) {
      const spelled = [...settingsOf(example.get(name))].filter(([, setting]) => setting.isSet);
      expect(spelled, name).to.not.be.empty;
      for (const [property, setting] of spelled.filter(([, { beans }]) => beans.size === 0)) {
        // An empty string and port 0 both mean "not set".
        const usual = settingsOf(profile.get(name)).get(property).peek();
        expect(setting.peek() || undefined, `${name}.${property}`).to.eql(usual || undefined);
      }
    }
  });

  it('points the example job at its site', async () => {
    const server = await serveSite();
    try {
      const systemProperties = { 'example.port': String(server.address().port) };
      const [seed] = load('jobs/example/crawler-beans.cxml', { systemProperties }).get('seeds').source.lines();
      expect(await (await fetch(`${seed}robots.txt`)).text()).to.include(`Sitemap: ${seed}sitemap.xml`);
    } finally {
      server.close();
    }
  });
});
