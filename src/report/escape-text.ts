// Tools split logs and reports into lines and columns, so crawled text is percent-encoded where it could add either.
const BREAKS_COLUMN = /[\s\x00-\x1f\x7f-\x9f]/g;
const BREAKS_LINE = /[\x00-\x1f\x7f-\x9f\u2028\u2029]/g;

const escape = (text: string, unsafe: RegExp): string =>
  text.search(unsafe) < 0 ? text : text.replace(unsafe, (character) => encodeURIComponent(character));

/** Exactly one column: a dash if there is no text. */
export const asColumn = (text: string | undefined): string => (text ? escape(text, BREAKS_COLUMN) : '-');

export const asLine = (text: string): string => escape(text, BREAKS_LINE);

/** JSON that is one column, and still parses to the same value. */
export const asJsonColumn = (value: unknown): string =>
  JSON.stringify(value).replace(
    BREAKS_COLUMN,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const MAX_QUOTED_LENGTH = 8192;

/** For text of any length that an error quotes. */
export const shortened = (text: string): string =>
  text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}...` : text;
