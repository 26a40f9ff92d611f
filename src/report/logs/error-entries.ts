import type { Failure, LogLevel } from '../../crawl/index.js';
import { isoMillis } from '../../java/index.js';
import type { Uri } from '../../uri/index.js';
import { asColumn, asLine, shortened } from '../escape-text.js';

/** What follows a URI's line in an error log: the error, indented by a space, and its stack frames, by a tab. */
export function failureLines({ name, message, stack = '' }: Failure): string {
  // A stack repeats the message, in which crawled text might pose as frames.
  const frames = stack.replace(message, '').match(/(?<=^ {4})at .*/gm) ?? [];
  const title = message ? `${name}: ${shortened(message)}` : name;
  return ` ${asLine(title)}\n${frames.map((frame) => `\t${asLine(frame)}\n`).join('')}`;
}

export function uriErrorLine(message: string, source: Uri | undefined, link: string): string {
  const reason = asLine(shortened(message)).replaceAll('"', '%22');
  return `${isoMillis(Date.now())} ${asColumn(source?.href ?? 'n/a')} "${reason}" ${asColumn(shortened(link))}\n`;
}

/** The two lines of Java's plain log format, which is in local time. */
export function alertLines(level: LogLevel, message: string): string {
  const now = new Date();
  const [, month, day, year] = now.toDateString().split(' ');
  const hour = now.getHours();
  const time = `${hour % 12 || 12}${now.toTimeString().slice(2, 8)} ${hour < 12 ? 'AM' : 'PM'}`;
  return `${month} ${day}, ${year} ${time} inheritrix\n${level}: ${asLine(shortened(message))}\n`;
}
