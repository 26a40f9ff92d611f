export interface StoredBean {
  /** Its path: in the config if there is an `amid`, and otherwise in the job as the change finds it. */
  bean: string;
  /** A digest of the kinds of bean along the path, which tells whether the config has been edited there. */
  amid?: string;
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
