import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { BoundedCache } from '../../store/index.js';
import { Refusal } from '../refusal.js';
import type { Scheme } from './login.js';

const PENALTY_MS = 1000;
const MAX_WAIT_MS = 10_000;

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

/** The hook that every request passes before its body is read. */
export function guardWith(scheme: Scheme): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  const barredUntil = new BoundedCache<string, number>(10_000);
  return async (request, reply) => {
    const { headers, method, url, ip } = request;
    reply.headers(HEADERS);
    if (isCrossSite(request)) throw new Refusal(403, 'A request from another site is refused.');

    // Waiting before the check keeps an address to one guess a second, however many it sends at once.
    const patience = Date.now() + MAX_WAIT_MS;
    for (let until; headers.authorization !== undefined && (until = barredUntil.get(ip) ?? 0) > Date.now();) {
      if (until > patience) throw new Refusal(429, 'There are too many failed logins from this address.');
      await sleep(Math.max(0, until - Date.now()));
    }
    const verdict = headers.authorization === undefined ? undefined : scheme.verify(headers.authorization, method, url);
    if (verdict === 'right') return;
    if (verdict === 'wrong') {
      barredUntil.set(ip, Date.now() + PENALTY_MS);
      console.error(`A login from ${ip} failed.`);
      await sleep(PENALTY_MS);
    }
    reply.header('WWW-Authenticate', scheme.challenge(verdict === 'stale'));
    throw new Refusal(401, 'Log in first.');
  };
}

/** A browser adds a stored login to any site's requests. Only following a link to here is harmless. */
function isCrossSite({ headers, method, host }: FastifyRequest): boolean {
  const site = headers['sec-fetch-site'];
  if (site === undefined) return headers.origin !== undefined && headers.origin !== `https://${host}`;
  const isLink = method === 'GET' && headers['sec-fetch-dest'] === 'document';
  return site !== 'same-origin' && site !== 'none' && !isLink;
}
