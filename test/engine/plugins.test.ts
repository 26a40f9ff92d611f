import { join } from 'node:path';
import { expect } from 'chai';
import { checkJob } from '../../src/engine/index.js';
import { beanXml, check, jobFolder, load, texts } from './profile-job.js';

const plugin = (className, answer = '1', head = '') => `${head}
  import { bean, int, setting } from 'inheritrix/plugin';
  @bean('${className}') export class Mine { size = setting(int, 0, 'A size.'); answer = ${answer}; }`;
const MINE = beanXml('mine', 'x.Mine', { size: '7' });

describe('a plug-in', function () {
  this.timeout(20_000);

  for (const [name, source] of Object.entries({
    'a.ts': plugin('x.Mine', '1 as number'),
    'a.mjs': plugin('x.Mine'),
    'a.cjs': `const { bean, int, setting } = require('inheritrix/plugin');
      module.exports = class { size = setting(int, 0, 'A size.'); }; bean('x.Mine')(module.exports);`,
  })) {
    it(`is loaded from plugins/${name}`, async () => {
      const { bean, notes } = await load({ beans: MINE, files: { [`plugins/${name}`]: source } });
      expect([bean('mine').size.value, notes]).to.eql([7, []]);
    });
  }

  it('is loaded from a named file, and has its properties checked', async () => {
    const folder = jobFolder({ beans: MINE.replace('size', 'sise'), files: { 'other.ts': plugin('x.Mine') } });
    const { errors } = await checkJob(folder, { plugins: [join(folder, 'other.ts')] });
    expect(errors.map(({ remedy }) => remedy)).to.eql(['Did you mean size?']);
    expect(texts((await checkJob(folder, { plugins: ['none.ts'] })).errors)).to.eql([
      'none.ts:0: no such plug-in file',
    ]);
  });

  it('imports its own files, packages and modules of Node', async () => {
    const imports = `import { two } from './lib/two.js'; import three from 'three'; import { basename } from 'path';`;
    const files = {
      'plugins/a.ts': plugin('x.Mine', '[two, three, basename(import.meta.url)]', imports),
      'plugins/lib/two.ts': 'export const two: number = 2;',
      'node_modules/three/index.js': 'module.exports = 3;',
    };
    expect((await load({ beans: MINE, files })).bean('mine').answer).to.eql([2, 3, 'a.ts']);
  });

  it("replaces a built-in class or an earlier plug-in's, with a note", async () => {
    const className = 'org.archive.modules.extractor.ExtractorDOC';
    const files = { 'plugins/a.ts': plugin(className, '1'), 'plugins/b.ts': plugin(className, '2') };
    const { bean, notes } = await load({ beans: beanXml('mine', className), files });
    expect(bean('mine').answer).to.equal(2);
    expect(texts(notes).join()).to.match(
      /a\.ts:0: .* replaces the built-in class,b\.ts:0: .* replaces the class in .*a\.ts/,
    );
  });

  it('gets a warning if it is Java, or brings no class', async () => {
    const { warnings } = await check({ files: { 'plugins/a.jar': '', 'plugins/b.js': 'export const a = 1;' } });
    expect(texts(warnings).join()).to.match(/a\.jar:0: it is passed over.*b\.js:0: the plug-in brings no bean class/);
  });

  for (const [source, fault] of [
    ['\nconst = 1;', /^a\.ts:2: the plug-in cannot be compiled/],
    ['\n\nimport "left-out";', /^a\.ts:3: .*there is no package "left-out" \| Run "npm install"/],
  ]) {
    it(`is named with its line for ${source.trim()}`, async () => {
      expect(texts((await check({ files: { 'plugins/a.ts': source } })).errors).join()).to.match(fault);
    });
  }
});
