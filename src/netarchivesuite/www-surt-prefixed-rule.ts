import { bean, boolean, setting, SurtPrefixedRule, type Uri } from '../plugin-api.js';

const PREFIX = /^([^:]+:\/\/\()([^):]*)([^)]*)\)(.*)$/;
const WWW_LABEL = /(?<=,)www\d*,$/;
const NAMES_NO_PATH = /^[^/]*:\/\/[^/]*$/;

/** A SURT rule that gives each seed its twin with or without `www`. */
@bean('dk.netarkivet.harvester.harvesting.NASSurtPrefixedDecideRule')
export class WwwSurtPrefixedRule extends SurtPrefixedRule {
  readonly removeW3xSubDomain = setting(boolean, true, 'A seed on www, www2 and so on stands for the host without it.');
  readonly addBeforeRemovingW3xSubDomain = setting(boolean, true, 'It then stands for its own host too.');
  readonly addW3SubDomain = setting(boolean, true, 'Any other seed stands for its host with www in front.');
  readonly addBeforeAddingW3SubDomain = setting(boolean, true, 'It then stands for its own host too.');
  readonly allowSubDomainsRewrite = setting(
    boolean,
    true,
    'A seed that is written like http://example.org, without a slash, covers subdomains. It needs source tags.',
  );

  protected override prefixesOfSeed(seed: Uri, sourceTag: string | undefined): string[] {
    return super.prefixesOfSeed(seed, sourceTag).flatMap((prefix) => {
      const [, start, host, port, path] = PREFIX.exec(prefix) ?? [];
      if (host === undefined) return [prefix];
      const isOpen = this.allowSubDomainsRewrite.value && path === '/' && NAMES_NO_PATH.test(sourceTag ?? '');
      return this.#hostsFor(host).map((each) => `${start}${each}${port}${isOpen ? '' : `)${path}`}`);
    });
  }

  /** Hosts are in SURT form: `org,example,www,`. */
  #hostsFor(host: string): string[] {
    if (!/.,.*,$/.test(host)) return [host];
    const [isChanged, isKept, twin] = WWW_LABEL.test(host)
      ? [this.removeW3xSubDomain, this.addBeforeRemovingW3xSubDomain, host.replace(WWW_LABEL, '')]
      : [this.addW3SubDomain, this.addBeforeAddingW3SubDomain, `${host}www,`];
    if (!isChanged.value) return [host];
    return isKept.value ? [host, twin] : [twin];
  }
}
