import { ValueError } from '../problem.js';

const FIELDS = new Map<string, unknown>([
  ['Integer.MAX_VALUE', 2n ** 31n - 1n],
  ['Integer.MIN_VALUE', -(2n ** 31n)],
  ['Long.MAX_VALUE', 2n ** 63n - 1n],
  ['Long.MIN_VALUE', -(2n ** 63n)],
  ['Boolean.TRUE', true],
  ['Boolean.FALSE', false],
]);

/** The value of a Java constant. That of an enum is its name, which is how a setting takes it. */
export function staticField(qualifiedName: string): unknown {
  const known = FIELDS.get(qualifiedName.replace(/^java\.lang\./, ''));
  if (known !== undefined) return known;
  const member = /^org\.archive\..*\.([A-Z][A-Z\d_]*)$/.exec(qualifiedName)?.[1];
  if (member !== undefined && /(\$\w+|\.DecideResult)\.\w+$/.test(qualifiedName)) return member;
  throw new ValueError(`the Java constant ${qualifiedName} is not known`, 'Write its value instead.');
}
