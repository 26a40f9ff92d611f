// Most tags are for looks alone, and most of the rest are plain anchors. The regex engine deals with both several times
// as fast as a loop could. Whatever these patterns do not match takes the general way, with the same result.

const INERT_NAMES = 'class|id|title|lang|xml:lang|type|role|align|valign|width|height|border|colspan|accesskey|target';
const INERT_VALUE = '"[^"<>=&]*"';
const INERT = `(?:${INERT_NAMES})=${INERT_VALUE}`;

/** Matches the `<` of a comment, script, style or form, or of a tag whose attributes may matter. */
export const OPENING = new RegExp(
  String.raw`<(?!\/|span class=${INERT_VALUE}>)(?=\w+[\t-\r ](?!(?:${INERT} ?){1,6}>)|[fF][oO][rR][mM][\t-\r ]|!--|[sS](?:[cC][rR][iI]|[tT][yY]))`,
  'g',
);

/** Matches, from its name on, an anchor of which only the `href` matters. That is ASCII, and is the first group. */
export const PLAIN_ANCHOR = new RegExp(
  String.raw`a (?:${INERT} ){0,3}href="([^"'>\x80-\uffff]*)"(?: ${INERT}){0,3}>`,
  'y',
);
