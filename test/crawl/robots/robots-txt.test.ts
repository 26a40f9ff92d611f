import { expect } from 'chai';
import fc from 'fast-check';
import { MAX_ROBOTS_CHARS, RobotsTxt } from '../../../src/crawl/index.js';
import { robotsAnswer } from '../../conformance/our-answers.js';
import verdicts from './fixtures/verdicts.json' with { type: 'json' };

const allows = (text, path, agent = 'heritrix') => RobotsTxt.parse(text).groupFor(agent).allows(path);

describe('RobotsTxt', () => {
  it('gives the verdicts of Heritrix on generated files', () => {
    for (const [text, expected] of verdicts.cases) {
      const found = robotsAnswer({ ...verdicts, text });
      expect(found, JSON.stringify(text)).to.eql(expected);
    }
  });

  it('lets the longer match decide, and Allow win a tie', () => {
    const text = 'User-agent: *\nDisallow: /a\nAllow: /a/open\nDisallow: /b\nAllow: /b';
    expect(['/a/shut', '/a/open/x', '/b'].map((path) => allows(text, path))).to.eql([false, true, true]);
  });

  it("keeps Heritrix's quirks", () => {
    expect(allows('User-agent: *\nDisallow: /a\nDisallow: /a/b', '/a/c')).to.equal(true);
    expect(allows('User-agent: *\nDisallow: /*.php$', '/a.php.php')).to.equal(true);
    expect(allows('\ufeffUser-agent: *\nDisallow: /', '/')).to.equal(true);
    expect(allows('User-agent: MyBot\nDisallow: /', '/', 'MyBot')).to.equal(true);
  });

  it('drops the line that reaches the size limit, and all after it', () => {
    const tail = '\nDisallow: /a\nDisallow: /b\n';
    const ofLength = (length) => 'User-agent: *\n#'.padEnd(length - tail.length, 'x') + tail;
    expect(allows(ofLength(MAX_ROBOTS_CHARS - 1), '/b')).to.equal(false);
    expect(allows(ofLength(MAX_ROBOTS_CHARS), '/b')).to.equal(true);
    expect(allows(`${ofLength(MAX_ROBOTS_CHARS)}Disallow: /\n`, '/a')).to.equal(false);
    expect(allows(`${ofLength(MAX_ROBOTS_CHARS)}Disallow: /\n`, '/A')).to.equal(true);
  });

  it('gets past very long runs of one character', () => {
    for (const run of ['<', '<>', ' ', '*', '*a', '1', '\n']) {
      const long = run.repeat(100_000);
      const text = `User-agent: *\nCrawl-delay: ${long}..\nAllow: /${long}b\nDisallow: /a\n`;
      expect(allows(text, `/${'a'.repeat(2000)}`), run).to.equal(false);
    }
  });

  it('allows everything where no user agent is listed', () => {
    const line = fc.tuple(fc.constantFrom('Disallow:', 'Allow:', 'Crawl-delay:', ''), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(fc.array(line), fc.webPath(), (lines, path) =>
        allows(lines.map((parts) => parts.join('')).join('\n'), path),
      ),
      { seed: 1 },
    );
  });
});
