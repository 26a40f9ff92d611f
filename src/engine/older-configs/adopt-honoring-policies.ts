import {
  canonicalName,
  putProperty,
  type BeanDefinition,
  type Origin,
  type PropertyValue,
} from '../../container/index.js';
import type { ConfigEditor } from './config-editor.js';
import { HONORING_POLICY } from './robots-honoring-policy.js';

const PROPERTY = /^robotsHonoringPolicy(?:\.(.+))?$/;
const NOTE = 'robotsHonoringPolicy was last in Heritrix 3.0.0, and is read as robotsPolicyName.';

/**
 * Heritrix 3.0.0 gave the metadata a policy bean, where later releases give it a policy's name.
 * So each such policy becomes a top-level bean, and the metadata and the sheets get its name.
 */
export function adoptHonoringPolicies(editor: ConfigEditor): void {
  const [metadataName, metadata] = editor.topLevel('org.archive.modules.CrawlMetadata') ?? [];
  if (metadata === undefined) return;
  const select = (name: string, origin: Origin): PropertyValue => {
    editor.note(metadata, origin, NOTE, 'older');
    return { name: 'robotsPolicyName', value: { kind: 'text', text: name, origin }, origin };
  };

  const own = metadata.properties.filter(({ name }) => PROPERTY.test(name));
  const [autowiredName, autowired] = editor.topLevel(HONORING_POLICY) ?? [];
  const base = own.length > 0 ? definePolicy(editor, own, autowiredName) : autowiredName;
  metadata.properties = metadata.properties.filter((property) => !own.includes(property));
  const rank = Math.max(0, ...own.map((property) => property.rank ?? 0));
  if (own.length > 0) putProperty(metadata.properties, { ...select(base!, own[0]!.origin), rank });
  else if (autowired && !metadata.properties.some(({ name }) => name === 'robotsPolicyName'))
    metadata.properties.push(select(base!, autowired.origin));

  for (const entries of editor.sheets()) {
    const found = entries.filter(([key]) => key.startsWith(`${metadataName}.robotsHonoringPolicy`));
    if (found.length === 0) continue;
    const properties = found.map(([key, value]) => ({
      name: key.slice(key.indexOf('.') + 1),
      value,
      origin: value.origin,
    }));
    const { name, value } = select(definePolicy(editor, properties, base), properties[0]!.origin);
    for (const entry of found) entries.splice(entries.indexOf(entry), 1);
    entries.push([`${metadataName}.${name}`, value]);
  }
}

/** Adds a bean for the policy that the properties name or change, and returns its name. */
function definePolicy({ model }: ConfigEditor, properties: PropertyValue[], base: string | undefined): string {
  const whole = properties.find(({ name }) => !name.includes('.'))?.value;
  const parent = whole?.kind === 'ref' ? canonicalName(model, whole.name) : base;
  const policy: BeanDefinition =
    whole?.kind === 'bean'
      ? whole.definition
      : { origin: properties[0]!.origin, className: HONORING_POLICY, parent, args: [], properties: [] };
  for (const property of properties) {
    const name = PROPERTY.exec(property.name)?.[1];
    if (name !== undefined) putProperty(policy.properties, { ...property, name });
  }
  const name = `robotsHonoringPolicy#${model.beans.size}`;
  model.beans.set(name, policy);
  return name;
}
