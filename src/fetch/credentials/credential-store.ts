import { autowired, bean, beanOf, mapOf, perUri } from '../../container/index.js';
import { LoggerModule, type CrawlUri } from '../../crawl/index.js';
import { Uri, UriError } from '../../uri/index.js';
import { Credential } from './credential.js';
import { HtmlFormCredential, LOGIN_FORM } from './html-form-credential.js';
import { HttpAuthenticationCredential } from './http-authentication-credential.js';

/** The logins of a job. */
@bean('org.archive.modules.credential.CredentialStore')
export class CredentialStore {
  readonly credentials = perUri(mapOf(beanOf(Credential)), null, 'The credentials, under names of your choice.');
  readonly loggerModule = autowired(LoggerModule, 'Told of a login URI that is not usable.', { optional: true });

  /** Defers the URI if a form has to be posted to its server first. A login URI is made ready for posting instead. */
  deferForLogin(uri: CrawlUri): boolean {
    for (const form of this.credentials.for(uri).values()) {
      if (!(form instanceof HtmlFormCredential) || form.loginUri.value === '') continue;
      const login = this.#loginUriOf(form, uri);
      // Heritrix quirk: a relative login URI is recognized on every server, not just on the credential's own.
      if (uri.uri.equals(login)) {
        uri.isPrerequisite = true;
        uri.visit.set(LOGIN_FORM, form);
        return false;
      }
      if (!form.isFor(uri) || form.isAcceptedAt(uri)) continue;
      if (login !== undefined) uri.requirePrerequisite(login.href);
      return login !== undefined;
    }
    return false;
  }

  /** Those for Basic or Digest authentication on the URI's server. */
  httpLoginsFor(uri: CrawlUri): HttpAuthenticationCredential[] {
    return [...this.credentials.for(uri).values()].filter(
      (login): login is HttpAuthenticationCredential =>
        login instanceof HttpAuthenticationCredential && login.isFor(uri),
    );
  }

  #loginUriOf(form: HtmlFormCredential, uri: CrawlUri): Uri | undefined {
    try {
      return Uri.resolve(uri.uri, form.loginUri.value);
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      if (form.isFor(uri)) this.loggerModule.value?.uriError(error.message, uri.uri, form.loginUri.value);
      return undefined;
    }
  }
}
