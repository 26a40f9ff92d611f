/** Keeps crawled text from steering the terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );

export const warn = (message: string): void => console.error(printable(`warning: ${message}`));
