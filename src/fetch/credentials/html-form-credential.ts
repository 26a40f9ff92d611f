import { bean, enumOf, ignored, mapOf, setting, string } from '../../container/index.js';
import { VisitKey } from '../../crawl/index.js';
import { LATIN1 } from '../../java/index.js';
import { Credential } from './credential.js';

/** On a visit of a login URI: the form to post. */
export const LOGIN_FORM = new VisitKey<HtmlFormCredential>('loginForm');

/** A login form that is posted before anything else is fetched from the server. */
@bean('org.archive.modules.credential.HtmlFormCredential')
export class HtmlFormCredential extends Credential {
  readonly loginUri = setting(string, '', 'Where the form is posted. It may be relative to the server.');
  readonly formItems = setting(mapOf(string), null, 'The fields of the form, by name.');
  readonly httpMethod = ignored(enumOf('GET', 'POST'), 'POST', 'The form is always posted, as in Heritrix.');

  get key(): string {
    return `form ${this.loginUri.value}`;
  }

  /** The body of the request. Heritrix encodes it as ISO-8859-1. */
  encoded(): string {
    return [...this.formItems.value].map((item) => item.map(formEncoded).join('=')).join('&');
  }
}

function formEncoded(text: string): string {
  const escaped = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return LATIN1.encode(text)
    .toString('latin1')
    .replace(/[^\w.*-]/g, (byte) => (byte === ' ' ? '+' : escaped(byte)));
}
