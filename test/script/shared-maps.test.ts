import { expect } from 'chai';
import { INHERITED, OWN } from '../../src/script/heritrix/shared-maps.js';

describe("a script's part of a URI's data", () => {
  it('comes back under any key', () => {
    const entries = ['credential', '\\credential', 'task.a', '\\x', 'x'].map((key) => [key, '{}']);
    const stored = OWN.withScriptsPart({ credential: 'ours' }, entries);
    expect([stored.credential, OWN.scriptsPartOf(stored)]).to.eql(['ours', entries]);
  });

  it('includes what a release stored under a key like those of scrapers', () => {
    const stored = { 'task.id': 'T7', 'task.scraper': '{"kind":"page"}' };
    expect(OWN.scriptsPartOf(stored)).to.eql([['task.id', 'T7']]);
    expect(INHERITED.scriptsPartOf({ 'task.id': 'T7', viaDigest: 'x' })).to.eql([['task.id', 'T7']]);
  });
});
