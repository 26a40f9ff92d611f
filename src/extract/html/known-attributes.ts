import { hasWordAt } from '../text/characters.js';

export type Role =
  | 'link'
  | 'embed'
  | 'handler'
  | 'action'
  | 'method'
  | 'codebase'
  | 'resource'
  | 'archive'
  | 'code'
  | 'value'
  | 'style'
  | 'name'
  | 'rel'
  | 'flashvars'
  | 'content'
  | 'httpEquiv';

export interface Attribute {
  /** In lower case. */
  readonly name: string;
  readonly role: Role;
  /** Recognized whatever `maxAttributeNameLength` says. */
  readonly ofAnyLength: boolean;
}

const OF_ANY_LENGTH: Partial<Record<Role, string>> = {
  link: 'href cite',
  embed:
    'src srcset lowsrc background longdesc usemap profile datasrc data-src data-srcset data-original data-original-set',
  action: 'action',
  method: 'method',
  codebase: 'codebase',
  resource: 'classid data',
  archive: 'archive',
  code: 'code',
  value: 'value',
  style: 'style',
};

const WITHIN_LIMIT: Partial<Record<Role, string>> = {
  embed: 'data-src-small data-src-medium data-lazy data-lazy-srcset data-full-src',
  name: 'name',
  rel: 'rel',
  flashvars: 'flashvars',
  content: 'content',
  httpEquiv: 'http-equiv',
};

export const EVENT_HANDLER: Attribute = { name: 'on', role: 'handler', ofAnyLength: true };
export const LONGEST_NAME = 'data-original-set'.length;

const slotOf = (length: number, first: number): number => length * 32 + (first & 31);
const SLOTS = Array.from({ length: slotOf(LONGEST_NAME + 1, 0) }, (): Attribute[] => []);
for (const table of [OF_ANY_LENGTH, WITHIN_LIMIT]) {
  for (const [role, names] of Object.entries(table) as [Role, string][]) {
    for (const name of names.split(' ')) {
      SLOTS[slotOf(name.length, name.charCodeAt(0))]!.push({ name, role, ofAnyLength: table === OF_ANY_LENGTH });
    }
  }
}

/** Looks a name up where it stands, without copying it. Event handlers are not listed. */
export function knownAttribute(text: string, start: number, end: number): Attribute | undefined {
  if (end - start > LONGEST_NAME) return undefined;
  const slot = SLOTS[slotOf(end - start, text.charCodeAt(start))]!;
  for (let i = 0; i < slot.length; i++) if (hasWordAt(text, start, slot[i]!.name)) return slot[i];
  return undefined;
}
