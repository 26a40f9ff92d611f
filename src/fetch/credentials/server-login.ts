import type { CrawlUri } from '../../crawl/index.js';
import type { ResponseHead } from '../../http/index.js';
import { postBodyOf, type PostBody } from '../http/post-body.js';
import { bestChallenge, challengesOf, type Challenges } from './challenge.js';
import type { CredentialStore } from './credential-store.js';
import type { Credential } from './credential.js';
import { Handshake } from './handshake.js';
import { LOGIN_FORM, type HtmlFormCredential } from './html-form-credential.js';
import type { HttpAuthenticationCredential } from './http-authentication-credential.js';

/** What a server's record learns once a credential has been sent to it. */
export interface Acceptance {
  server: string;
  key: string;
  challenges: Challenges | undefined;
}

/**
 * The credentials of one visit. A 401 attaches a credential to the URI, the frontier retries it, and any other reply
 * moves the credential to the server's record, so that later URIs use it from the start.
 */
export class ServerLogin {
  readonly form: HtmlFormCredential | undefined;
  /** What is posted, if anything. */
  readonly body: PostBody | undefined;
  readonly handshake: Handshake | undefined = undefined;
  readonly #logins: HttpAuthenticationCredential[];
  readonly #attached: HttpAuthenticationCredential | undefined = undefined;
  readonly #challenges: Challenges | undefined = undefined;

  constructor(
    private readonly uri: CrawlUri,
    store: CredentialStore | undefined,
  ) {
    this.form = uri.visit.get(LOGIN_FORM);
    this.body = postBodyOf(uri);
    this.#logins = store?.httpLoginsFor(uri) ?? [];
    if (this.#logins.length === 0) return;
    this.#attached = this.#logins.find(({ key }) => key === uri.data?.credential);
    const used = this.#attached ?? this.#logins.findLast((login) => login.isAcceptedAt(uri));
    if (used === undefined) return;
    this.#challenges = this.#attached
      ? (JSON.parse(String(uri.data!.challenges)) as Challenges)
      : uri.visit.server?.authChallenges;
    const login = { user: used.login.value, password: used.password.value };
    this.handshake = new Handshake(login, bestChallenge(this.#challenges)?.scheme === 'basic');
  }

  /** Whether a 401 means that the password is wrong. */
  get isOnTrial(): boolean {
    return this.#attached !== undefined;
  }

  /** Draws the conclusions from the final reply. */
  settle(head: ResponseHead, accept: (acceptance: Acceptance) => void): void {
    const sent: Credential | undefined = this.form ?? this.#attached;
    if (this.#attached !== undefined) this.#attach(undefined);
    if (sent !== undefined && (head.status !== 401 || this.#attached === undefined)) {
      accept({ server: sent.domain.value, key: sent.key, challenges: this.#challenges });
    } else if (head.status === 401 && this.#attached === undefined) {
      const challenges = challengesOf(head, 'www-authenticate');
      const realm = bestChallenge(challenges)?.realm;
      const found = realm === undefined ? undefined : this.#logins.find((login) => login.answers(realm));
      if (found !== undefined) this.#attach(found, challenges);
    }
  }

  #attach(login: Credential | undefined, challenges?: Challenges): void {
    this.uri.keep('credential', login?.key);
    this.uri.keep('challenges', challenges && JSON.stringify(challenges));
    this.uri.visit.hasHttpCredential = login !== undefined;
  }
}
