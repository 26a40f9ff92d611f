import { expect } from 'chai';
import * as c from '../../src/container/index.js';
import { Controller, Frontier, Hops, registry, sampleBeans, Sequence, Values } from './sample-job.js';

describe('value types', () => {
  const accepted = [
    [c.int, { ' 12 ': 12, '1 000': 1000, '+5': 5, '-0x10': -16, '#ff': 255, '010': 10, '2147483647': 2147483647 }],
    [c.long, { '10000000000': 1e10, '9223372036854775807': 2 ** 63 }],
    [c.float, { '0.1': Math.fround(0.1), '5f': 5, '1e3': 1000, '.5': 0.5, '5.': 5 }],
    [c.double, { '0.1': 0.1, '-Infinity': -Infinity }],
    [c.boolean, { ' TRUE ': true, on: true, yes: true, 1: true, off: false, No: false, 0: false }],
    [c.enumOf('A', 'B'), { ' B\n': 'B' }],
    [c.optional(c.int), { '': undefined, ' ': undefined, 3: 3 }],
    [c.listOf(c.string), { 'a,b': ['a,b'] }],
    [c.setOf(c.int), { 4: new Set([4]) }],
    [c.properties, { 'a = 1\nb:2': new Map(Object.entries({ a: '1', b: '2' })) }],
    [c.mapped(c.int, (seconds) => seconds * 1000), { 2: 2000 }],
  ];
  for (const [type, cases] of accepted) {
    it(`converts text to ${type.name}`, () => {
      for (const [text, value] of Object.entries(cases)) expect(type.convert(text), text).to.deep.equal(value);
    });
  }

  const refused = [
    [c.int, ['', '1.0', '1,000', '5L', '2147483648', '1_000', null]],
    [c.long, ['9223372036854775808', '1e3']],
    [c.float, ['', '1,5', 'infinity']],
    [c.boolean, ['', 'y', 'true # comment']],
    [c.enumOf('A'), ['a', '']],
    [c.pattern, ['(']],
    [c.beanOf(Hops), ['hops', new Sequence()]],
    [c.file, [new c.ConfigPath('a')]],
  ];
  for (const [type, cases] of refused) {
    it(`refuses what is no ${type.name}`, () => {
      for (const raw of cases) expect(() => type.convert(raw), String(raw)).to.throw(c.ValueError);
    });
  }
});

describe('a bean without a container', () => {
  it('has its defaults', () => {
    const hops = new Hops();
    expect([hops.maxHops.base, hops.maxHops.isSet, hops.maxHops.isOverlaid]).to.deep.equal([20, false, false]);
    expect(new Sequence().rules.value).to.have.length(2);
    expect(new Controller().hops.value).to.be.instanceOf(Hops);
    expect(new Controller().rules.value).to.deep.equal([]);
    expect(new Frontier().controller.value).to.equal(undefined);
    expect(() => new Frontier().scope.value).to.throw('No Rule has been wired in');
  });

  it('is configured through the conversions and checks', () => {
    expect(c.configure(new Hops(), { hopLimit: '3' }).maxHops.base).to.equal(3);
    expect(() => c.configure(new Hops(), { maxHops: -1 })).to.throw('too small');
    expect(() => c.configure(new Hops(), { maxHop: 1 })).to.throw('no property');
    expect(() => c.setting(c.int, 0, '', { max: 1 }).assign(2)).to.throw('too large');
    expect(() => c.setting(c.int, 0, '', { check: () => 'odd' }).assign(1)).to.throw('odd');
  });

  it('reads overlays, even one that unsets a value', () => {
    const [hops, other] = [new Hops(), new Hops()];
    const proxy = c.perUri(c.optional(c.string), 'host', '');
    const subject = {
      overlay: c.overlayOf([
        [hops.maxHops, '0'],
        [proxy, ''],
      ]),
    };
    expect([hops.maxHops.for(subject), other.maxHops.for(subject), hops.maxHops.for(c.NO_OVERLAY)]).to.deep.equal([
      0, 20, 20,
    ]);
    expect(proxy.for(subject)).to.equal(undefined);
  });

  it('takes the default that a subclass declares', () => {
    class Near extends Hops {
      override readonly maxHops = c.perUri(c.int, 2, '');
    }
    expect(c.settingsOf(new Near()).get('maxHops').peek()).to.equal(2);
  });
});

describe('the registry', () => {
  it('finds a class by each of its names, and lets a later list replace one', () => {
    @c.bean('test.Values')
    class Replacement {}
    expect(registry.find('test.OldHops')).to.equal(Hops);
    expect(c.createPlainRegistry(sampleBeans, [Replacement]).find('test.Values')).to.equal(Replacement);
  });

  it('describes a class', () => {
    const { className, otherNames, settings } = c.describeBeanClass(Hops);
    expect([className, otherNames]).to.deep.equal(['test.Hops', ['test.OldHops']]);
    expect(settings[1]).to.deep.include({
      name: 'maxHops',
      type: 'int',
      default: 20,
      doc: 'The most hops.',
      perUri: true,
    });
    expect(c.describeBeanClass(Sequence).settings[1]).to.deep.include({
      type: 'list of Rule',
      default: ['test.Hops', 'test.Hops'],
    });
    expect(c.classNameOf(new Values())).to.equal('test.Values');
  });
});
