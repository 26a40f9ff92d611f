import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { inheritrix, temporaryFolder } from './support/index.js';

const LONG = 'x'.repeat(200_000);
const FILES = {
  'result.xml': `<extraction><b><item><x>${LONG}</x></item></b></extraction>`,
  'page.html': `<p>${LONG}</p>`,
  't.default.gem.xslt': `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
    <xsl:template match="/"><b><xsl:value-of select="//p"/></b></xsl:template></xsl:stylesheet>`,
  'a.log': `2024-01-31T23:59:59.000Z 200 4 http://a.test/${'x'.repeat(2000)} - - text/html #001 - - - -\n`,
  'b.log': '2024-01-31T23:59:59.000Z 200 4 http://a.test/ - - text/html #001 - - - -\n',
};

/** The command is "$@" in the script. */
async function runIn(script, args) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
  return { cwd, ...(await inheritrix(args, { cwd, wrapper: ['sh', '-c', script, 'sh'] })) };
}

describe('what a command prints', () => {
  for (const [args, failure] of [
    [['records', 'result.xml'], 1],
    [['scrape', 'page.html', '--theme', 't.default.gem.xslt'], 1],
    [['beans', '--json'], 1],
    [['compare', 'a.log', 'b.log', '--json'], 2],
  ] as const) {
    it(`makes ${args[0]} fail if a file takes only a part of it`, async () => {
      // The limit cuts a write short as a full disk does, and spares the command's temporary files.
      const { code, stderr } = await runIn('head -c 32000 page.html > out; ulimit -f 64; exec "$@" >> out', args);
      expect(stderr).to.contain('EFBIG');
      expect(code).to.equal(failure);
    });
  }

  it('reaches a file as it reaches a pipe', async () => {
    const { cwd, stdout } = await runIn('"$@" > out; "$@"', ['records', 'result.xml']);
    expect(readFileSync(join(cwd, 'out'), 'utf8'))
      .to.equal(stdout)
      .and.contain(LONG);
  });

  it('may be left unread', async () => {
    const { stderr } = await runIn('{ "$@"; echo "code $?" >&2; } | head -c 1', ['records', 'result.xml']);
    expect(stderr).to.equal('code 0\n');
  });
});
