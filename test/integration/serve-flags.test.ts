import { expect } from 'chai';
import { inheritrix, temporaryFolder } from './support/index.js';

describe('the flags of serve', () => {
  /** It ends by itself, for want of the job. */
  const serve = (...flags) => inheritrix(['-a', 'pw', '-p', '0', '-r', 'none', ...flags], { cwd: temporaryFolder() });

  it('get a warning for a proxy port without a host', async () => {
    expect((await serve('--proxy-port', '3128')).stderr).to.contain('--proxy-port has no effect');
    expect((await serve()).stderr).not.to.contain('warning');
  });
});
