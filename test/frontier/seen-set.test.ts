import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { ForgetfulSeenSet } from '../../src/frontier/forgetful-seen-set.js';
import { SeenSet } from '../../src/frontier/seen-set.js';
import { mainContext, temporaryFolder } from '../support/contexts.js';

function answersOf(set) {
  set.startOnMain(mainContext());
  return ['a', 'b', 'a'].map((form) => set.add(form));
}

describe('the seen set', () => {
  it('takes each form once, and lists every offer in profileLog', () => {
    const profileLog = join(temporaryFolder(), 'offers');
    expect(answersOf(configure(new SeenSet(), { profileLog }))).to.eql([true, true, false]);
    expect(readFileSync(profileLog, 'utf8')).to.equal('a\nb\na\n');
  });

  it('takes every form again as NoopUriUniqFilter', () => {
    expect(answersOf(new ForgetfulSeenSet())).to.eql([true, true, true]);
  });
});
