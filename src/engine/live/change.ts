/** A value in config form that survives JSON. A bean is given by its path. */
export type StoredValue =
  null | boolean | number | string | StoredValue[] | { entries: [string, StoredValue][] } | { bean: string };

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
