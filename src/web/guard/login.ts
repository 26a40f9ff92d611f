import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

export interface Login {
  user: string;
  password: string;
}

/** `stale` says nothing of the password, which was not looked at. */
export type Verdict = 'right' | 'wrong' | 'stale';

export interface Scheme {
  challenge(isStale: boolean): string;
  verify(authorization: string, method: string, target: string): Verdict;
}

const REALM = 'Authentication Required';
const NONCE_LIFE_MS = 300_000;

const hashOf = (algorithm: string, text: string): Buffer => createHash(algorithm).update(text).digest();
const md5 = (...parts: string[]): string => hashOf('md5', parts.join(':')).toString('hex');
const areSame = (a: string, b: string): boolean => timingSafeEqual(hashOf('sha256', a), hashOf('sha256', b));

export const basicScheme = ({ user, password }: Login): Scheme => ({
  challenge: () => `Basic realm="${REALM}", charset="UTF-8"`,
  verify(authorization) {
    const given = /^basic +(\S+)$/i.exec(authorization)?.[1];
    if (given === undefined) return 'stale';
    return areSame(Buffer.from(given, 'base64').toString(), `${user}:${password}`) ? 'right' : 'wrong';
  },
});

/** RFC 2617 with MD5 and `qop=auth`, which all of Heritrix's clients speak. Each proof is accepted once. */
export class DigestScheme implements Scheme {
  readonly #key = randomBytes(32);
  /** The accepted proofs with their nonces' times, oldest first. Only a right password adds to it. */
  readonly #used = new Map<string, number>();

  constructor(
    private readonly login: Login,
    private readonly now = Date.now,
  ) {}

  challenge(isStale: boolean): string {
    const nonce = this.#nonce(`${this.now()}.${randomBytes(8).toString('hex')}`);
    return `Digest realm="${REALM}", domain="/", nonce="${nonce}", algorithm=MD5, qop="auth"${isStale ? ', stale=true' : ''}`;
  }

  verify(authorization: string, method: string, target: string): Verdict {
    const pairs = [...authorization.matchAll(/\b(\w+) *= *(?:"((?:[^"\\]|\\.)*)"|([^\s,]*))/g)];
    const fields = new Map(
      pairs.map(([, name, quoted, bare]) => [name!.toLowerCase(), bare ?? quoted!.replace(/\\(.)/g, '$1')]),
    );
    const field = (name: string): string => fields.get(name) ?? '';
    const [nonce, response, issuedAt] = [field('nonce'), field('response').toLowerCase(), parseInt(field('nonce'))];
    const isOurs = areSame(nonce, this.#nonce(nonce.slice(0, nonce.lastIndexOf('.'))));
    // Some clients send the old header again when they follow a redirect, and then take the new challenge.
    if (!isOurs || this.now() - issuedAt > NONCE_LIFE_MS || field('uri') !== target || this.#used.has(response))
      return 'stale';

    const { user, password } = this.login;
    const expected = md5(md5(user, REALM, password), nonce, field('nc'), field('cnonce'), 'auth', md5(method, target));
    if (!areSame(response, expected)) return 'wrong';
    for (const [proof, time] of this.#used) {
      if (this.now() - time <= NONCE_LIFE_MS) break;
      this.#used.delete(proof);
    }
    this.#used.set(response, issuedAt);
    return 'right';
  }

  #nonce(stem: string): string {
    return `${stem}.${createHmac('sha256', this.#key).update(stem).digest('hex').slice(0, 32)}`;
  }
}
