import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nameServers } from '../../crawl/index.js';
import { holdsPage, replyFromWeb, replyOfBytes, replyOfContent, type Reply } from '../../datascraper/index.js';
import { lookupThrough } from '../../fetch/index.js';
import { bytesOfReply, type ArchiveIndex } from '../../sources/index.js';
import { decodeLoosely, Uri } from '../../uri/index.js';
import { uriArgument } from '../dry-job.js';
import { UsageError } from '../exit-code.js';
import { readSavedFile } from '../saved-file.js';

export type Fetch = (url: string) => Promise<Reply>;

export const archivedPages =
  (index: ArchiveIndex): Fetch =>
  async (url) => {
    const found = index.find(url);
    if (found === undefined) throw new Error('the WARCs do not hold its content');
    return replyOfBytes(Uri.parse(url), bytesOfReply(found), found.truncated !== undefined, holdsPage);
  };

export const webPages =
  (userAgent: string, dnsServer?: string): Fetch =>
  async (url) =>
    replyFromWeb(Uri.parse(url), userAgent, dnsServer ? lookupThrough(await nameServers(dnsServer)) : undefined);

/** A page on the web or in a file. The frames of a saved page are looked for in its folder first. */
export function singlePage(source: string, address: Uri | undefined, fromWeb: Fetch): { url: string; fetch: Fetch } {
  if (/^https?:/i.test(source)) {
    if (address) throw new UsageError('--url gives the address of a saved page, and this one is a URL itself.');
    if (!URL.canParse(source)) throw new UsageError(`${source} is not a usable URL.`);
    return { url: uriArgument(source).href, fetch: fromWeb };
  }
  const content = readSavedFile(source);
  const page = address ?? Uri.parse(pathToFileURL(source).href);
  const [folder, folderUrl] = [realpathSync(dirname(source)), Uri.resolve(page, './').href];
  const fetch: Fetch = async (url) => {
    if (url === page.href) return replyOfContent(page, content);
    const path = url.startsWith(folderUrl)
      ? resolve(folder, decodeLoosely(url.slice(folderUrl.length).replace(/\?.*/, '')))
      : '';
    if (existsSync(path) && realpathSync(path).startsWith(folder + sep))
      return replyOfContent(Uri.parse(url), readSavedFile(path));
    if (url.startsWith('file:')) throw new Error("it is not in the page's folder");
    return fromWeb(url);
  };
  return { url: page.href, fetch };
}
