import { bean, setting, string } from '../../container/index.js';
import { Credential } from './credential.js';

/** A login for Basic or Digest authentication. It is used once the server has asked for it. */
@bean('org.archive.modules.credential.HttpAuthenticationCredential')
export class HttpAuthenticationCredential extends Credential {
  readonly realm = setting(string, 'Realm', 'The realm that the server names. An empty one stands for any.');
  readonly login = setting(string, 'login', 'The user name.');
  readonly password = setting(string, 'password', 'The password.');

  get key(): string {
    return `http ${this.domain.value} ${this.realm.value}`;
  }

  answers(realm: string): boolean {
    return this.realm.value === '' || this.realm.value === realm;
  }
}
