/** With its label, this stands for the path of a bean that no path leads to. */
export const REMOVED = 'removed ';

export interface StoredBean {
  /** Its path in the job as the change finds it, which is all that the first release reads. */
  bean: string;
  /** Counts instead, if there is one. See `ConfiguredBeans`. */
  key?: string;
}

/** A value in config form that survives JSON. */
export type StoredValue =
  null | boolean | number | string | StoredValue[] | { entries: [string, StoredValue][] } | StoredBean;

/** One change to a running job. */
export type Change =
  /** `path` names a setting; `add` appends the items of a list to it. */
  | { path: string; operation: 'set' | 'add'; value: StoredValue }
  /** `path` names a rule that has SURT prefixes. */
  | { path: string; operation: 'addPrefix'; value: string }
  /** `path` is the name of a sheet, which is made if need be. `value` is the path of a setting, and its new value. */
  | { path: string; operation: 'overlay'; value: [string, StoredValue] }
  /** `path` is the name of a sheet. `value` is the path of a setting, or a SURT prefix. */
  | { path: string; operation: 'removeOverlay' | 'associate' | 'dissociate'; value: string };

/** Whether it holds a removed bean. */
export function addsBack(value: StoredValue): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some(addsBack);
  return 'entries' in value ? addsBack(value.entries) : value.bean.startsWith(REMOVED);
}
