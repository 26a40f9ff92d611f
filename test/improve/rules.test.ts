import { expect } from 'chai';
import { switchesOf } from '../../src/cli/improve-flag.js';
import { CrawlUri } from '../../src/crawl/index.js';
import { isPublicAddress } from '../../src/fetch/preconditions/refuse-private-address.js';
import { backOffMs } from '../../src/improve/back-off.js';
import { Uri } from '../../src/uri/index.js';

describe('public addresses', () => {
  const refused = `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.0.1 172.31.255.255 192.168.0.1 224.0.0.1 255.255.255.255
    0177.0.0.1 2130706433 :: ::1 ::ffff:10.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 fc00::1 fe80::1%eth0 ff02::1`;
  const allowed = '1.1.1.1 100.128.0.1 172.32.0.1 192.169.0.1 2a00:1450::1 ::ffff:8.8.8.8 64:ff9b::808:808';

  it('are told from all others', () => {
    expect(refused.split(/\s+/).filter(isPublicAddress)).to.eql([]);
    expect(allowed.split(' ').filter((address) => !isPublicAddress(address))).to.eql([]);
  });
});

describe('backing off', () => {
  const reply = (status, headers = {}) => {
    const uri = Object.assign(new CrawlUri(Uri.parse('http://a.test/')), { status });
    uri.visit.responseHeaders = new Map(Object.entries(headers));
    return uri;
  };

  for (const [name, uri, expected] of [
    ['seconds', reply(429, { 'retry-after': '5' }), 5000],
    ['503 with the header', reply(503, { 'retry-after': '7' }), 7000],
    ['503 without it', reply(503), 0],
    ['another status', reply(500, { 'retry-after': '7' }), 0],
    ['no wait at all', reply(429, { 'retry-after': '0' }), 1000],
    ['a year', reply(429, { 'retry-after': '31536000' }), 3_600_000],
    ['nonsense', reply(429, { 'retry-after': '-3' }), 5000],
    [
      "a date, by the server's clock",
      reply(429, { 'retry-after': 'Mon, 01 Jan 2001 00:00:30 GMT', date: 'Mon, 01 Jan 2001 00:00:00 GMT' }),
      30_000,
    ],
  ]) {
    it(`waits ${expected} ms for ${name}`, () => expect(backOffMs(uri, Date.now())).to.equal(expected));
  }

  it('doubles its own wait, and gives up after five', () => {
    const uri = reply(429);
    expect(Array.from({ length: 6 }, () => backOffMs(uri, 0) / 1000)).to.eql([5, 10, 20, 40, 80, 0]);
  });
});

describe('--improve', () => {
  it('takes names in either spelling', () => expect(switchesOf('back-off, dedup')).to.eql(['backOff', 'dedup']));

  it('leaves out of "all" what would stop an intranet crawl or an old reader', () => {
    expect(switchesOf('all')).to.have.length(10).and.not.include.oneOf(['publicAddressesOnly', 'warc11']);
  });

  it('suggests a name', () => expect(() => switchesOf('dedupe')).to.throw(/Did you mean "?dedup/));
});
