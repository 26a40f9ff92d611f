// Builds the XML of beans, and edits that put it into a config.
const element = (value) => (String(value).startsWith('<') ? value : `<value>${value}</value>`);
export const list = (...values) => `<list>${values.map(element).join('')}</list>`;
export const ref = (id) => `<ref bean="${id}"/>`;

export function map(entries, attributes = '') {
  const rows = Object.entries(entries).map(([key, value]) => `<entry key="${key}">${element(value)}</entry>`);
  return `<map${attributes}>${rows.join('')}</map>`;
}

export function bean(className, properties = {}, attributes = '') {
  const rows = Object.entries(properties).map(
    ([name, value]) => `<property name="${name}">${element(value)}</property>`,
  );
  return `<bean class="org.archive.${className}"${attributes}>${rows.join('')}</bean>`;
}

export const named = (id, xml, attributes = '') => xml.replace('<bean ', `<bean id="${id}"${attributes} `);
export const unwired = (id, xml) => named(id, xml, ' autowire-candidate="false"');
export const rule = (name, properties) => bean(`modules.deciderules.${name}DecideRule`, properties);
export const rejecting = (name, properties) => rule(name, { decision: 'REJECT', ...properties });
export const sequence = (...rules) => bean('modules.deciderules.DecideRuleSequence', { rules: list(...rules) });
export const url = (host, path = '/') => `http://${host}.extra.test${path}`;

/**
 * An edit that changes the first match of a text or RegExp outside the comments. It throws if there is none, since
 * both engines would agree on a crawl that tests nothing.
 */
export const changing = (target, change) => (config) => {
  const active = config.replace(/<!--[^]*?-->/g, (comment) => ' '.repeat(comment.length));
  const match = typeof target === 'string' ? { 0: target, index: active.indexOf(target) } : target.exec(active);
  if (!match || match.index < 0) throw new Error(`The config has no ${target}`);
  const end = match.index + match[0].length;
  return config.slice(0, match.index) + change(config.slice(match.index, end)) + config.slice(end);
};

export const edits =
  (...steps) =>
  (config) =>
    steps.reduce((xml, step) => step(xml), config);
export const before = (id, xml) => changing(ref(id), (found) => xml + found);
export const after = (id, xml) => changing(ref(id), (found) => found + xml);
export const firstIn = (id, xml) => changing(new RegExp(`<bean id="${id}"[^>]*(?<!/)>`), (opening) => opening + xml);
export const lastInScope = (xml) => changing(/<bean id="scope"[^]*?(?=<\/list>)/, (rules) => rules + xml);
/** The stock profile indents its top-level beans by one space. */
export const replaced = (id, xml) =>
  changing(new RegExp(`^ <bean id="${id}"[^]*?^ </bean>`, 'm'), () => named(id, xml));

/** Uncovers each comment that holds just a match of one of the RegExps. */
export const uncommenting = (...targets) =>
  edits(
    ...targets.map(({ source }) => (config) => {
      const edited = config.replace(new RegExp(`<!-- (${source}) -->`, 'g'), '$1');
      if (edited === config) throw new Error(`The config has no comment with ${source}`);
      return edited;
    }),
  );

export const recordLimit = (type, limits) =>
  named(
    'limit',
    bean('modules.postprocessor.WARCLimitEnforcer', {
      limits: map({ [type]: map(limits, ' value-type="java.lang.Long"') }),
    }),
  );
