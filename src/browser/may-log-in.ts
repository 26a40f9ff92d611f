import { isPublicSuffix } from '../fetch/index.js';

/**
 * Whether a request may have the crawl's cookies and credentials. A stranger's page or frame must not act with them,
 * so each of the URLs that it comes from must be of the target's host, or of a domain above that.
 */
export const mayLogIn = (targetHost: string, sources: readonly (string | undefined)[]): boolean =>
  sources.every(
    (source) => source === undefined || (URL.canParse(source) && covers(new URL(source).hostname, targetHost)),
  );

function covers(host: string, target: string): boolean {
  const domain = host.replace(/^www\./, '');
  return host === target || (domain.includes('.') && !isPublicSuffix(domain) && `.${target}`.endsWith(`.${domain}`));
}
