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
export const before = (id, xml) => (config) => config.replace(ref(id), () => xml + ref(id));
export const after = (id, xml) => (config) => config.replace(ref(id), () => ref(id) + xml);
export const lastInScope = (xml) => (config) => config.replace(/(?<=id="scope"[^]*?)<\/list>/, () => `${xml}</list>`);
export const url = (host, path = '/') => `http://${host}.extra.test${path}`;

export const recordLimit = (type, limits) =>
  named(
    'limit',
    bean('modules.postprocessor.WARCLimitEnforcer', {
      limits: map({ [type]: map(limits, ' value-type="java.lang.Long"') }),
    }),
  );
