import { classNameOf, classNamesOf, type BeanClass } from './declare/bean.js';
import { isBean, settingsOf, type SettingKind } from './declare/declaration.js';

export interface SettingDescription {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly kind: SettingKind;
  readonly type: string;
  /** In config form, with a class name for each bean. */
  readonly default: unknown;
  /** The description; for an ignored setting the reason, and for an unsupported one the remedy. */
  readonly doc: string;
  readonly perUri: boolean;
}

export interface BeanClassDescription {
  readonly className: string;
  readonly otherNames: readonly string[];
  readonly settings: readonly SettingDescription[];
}

export function describeBeanClass(type: BeanClass): BeanClassDescription {
  const settings = [...settingsOf(new type())].map(([name, { kind, type, rawDefault, doc, options }]) => ({
    name,
    aliases: options.aliases ?? [],
    kind,
    type: type.name,
    default: plain(rawDefault),
    doc,
    perUri: kind === 'perUri',
  }));
  return { className: classNameOf(type), otherNames: classNamesOf(type).slice(1), settings };
}

function plain(raw: unknown): unknown {
  if (typeof raw !== 'object' || raw === null) return raw ?? null;
  if (Array.isArray(raw) || raw instanceof Set) return [...(raw as Iterable<unknown>)].map(plain);
  if (isBean(raw)) return classNameOf(raw);
  const entries = raw instanceof Map ? [...(raw as Map<string, unknown>)] : Object.entries(raw);
  return Object.fromEntries(entries.map(([key, value]) => [key, plain(value)]));
}
