import { expect } from 'chai';
import { DigestScheme } from '../../src/web/guard/login.js';
import { loadIdentity } from '../../src/web/tls/identity.js';

const fixture = (name) => `${import.meta.dirname}/fixtures/test-only.${name}`;

describe("the engine's certificate", () => {
  for (const [name, keyPassword, field] of [
    ['jks', 'key-secret', 'key'],
    ['p12', undefined, 'pfx'],
    ['rc2.p12', undefined, 'key'],
  ]) {
    it(`is read from a ${name} file, with the right password only`, () => {
      expect(loadIdentity([fixture(name), 'store-secret', keyPassword]).options).to.have.property(field);
      expect(() => loadIdentity([fixture(name), 'wrong', keyPassword])).to.throw(/cannot be used.*password/i);
    });
  }

  it('names a wrong key password', () => {
    expect(() => loadIdentity([fixture('jks'), 'store-secret', 'wrong'])).to.throw(/the key password is wrong/);
  });
});

describe('a Digest nonce', () => {
  it('goes stale after five minutes', () => {
    let now = 1000;
    const scheme = new DigestScheme({ user: 'admin', password: 'secret' }, () => now);
    const header = `${scheme.challenge(false)}, uri="/", response="guess"`;
    expect(scheme.verify(header, 'GET', '/')).to.equal('wrong');
    now += 300_001;
    expect(scheme.verify(header, 'GET', '/')).to.equal('stale');
  });
});
