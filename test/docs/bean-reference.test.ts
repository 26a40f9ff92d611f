import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { beanReference, REFERENCE } from './bean-reference.js';

describe('docs/beans.md', () => {
  it('is current', async () => {
    const isCurrent = readFileSync(REFERENCE, 'utf8') === (await beanReference());
    expect(isCurrent, 'a bean has changed: run "npm run docs"').to.equal(true);
  });
});
