/** One line for a server. Line breaks and NUL keep their URL escapes, so crawled text cannot add a command. */
export function commandLine(text: string): string {
  return `${text.replace(/[\0\r\n]/g, encodeURIComponent)}\r\n`;
}
