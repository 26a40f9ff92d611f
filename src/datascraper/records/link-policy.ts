/** Gives a field's value, resolved against `base` if it is a link. A result file does not say which are. */
export type LinkPolicy = (field: string, value: string, base: string) => string;

const LINK_NAME = /(^|[^a-z])(url|uri|link|href|src)s?$|链接|网址|鏈接|連結/i;
/** The second is how the vendor marks a missing value. */
const NO_VALUE = /^(|geometa_NAV|n\/a|none|null|-+)$/i;
const SEGMENT = String.raw`[\p{L}\p{N}_%~.,;=+@()-]+`;
const LINK_FORM = new RegExp(
  [
    String.raw`^\.{0,2}\/[^/]|^\/\/[\w-]+\.\w|^\.\.\/$`,
    String.raw`^(${SEGMENT}\/)*(${SEGMENT})?\?[\w.\[\]%-]+=`,
    String.raw`^(${SEGMENT}\/)*${SEGMENT}\.([sx]?html?|php|aspx?|jsp|cgi|cfm|do|action|pdf|jpe?g|png|gif|svg|webp)([?#]|$)`,
  ].join('|'),
  'iu',
);

/** The pattern would overflow the stack on a value of megabytes, such as an embedded image. */
const LONGEST_GUESS = 1 << 16;

const hasLinkForm = (text: string): boolean => text.length <= LONGEST_GUESS && LINK_FORM.test(text);

/** With `fields`, exactly those hold links. Without, a value is one if it has no spaces, and its field's name or its form says so. */
export function linkPolicy(fields?: readonly string[]): LinkPolicy {
  return (field, value, base) => {
    const text = value.trim();
    const isLink =
      fields?.includes(field) ??
      (!/\s/.test(text) && (LINK_NAME.test(field.replace(/(?<=[a-z])[A-Z]/g, '_$&')) || hasLinkForm(text)));
    if (!isLink || NO_VALUE.test(text)) return value;
    return URL.canParse(text) ? text : URL.canParse(text, base) ? new URL(text, base).href : value;
  };
}
