import { BdbCookieStore } from './cookies/bdb-cookie-store.js';
import { SimpleCookieStore } from './cookies/simple-cookie-store.js';
import { CredentialStore } from './credentials/credential-store.js';
import { HtmlFormCredential } from './credentials/html-form-credential.js';
import { HttpAuthenticationCredential } from './credentials/http-authentication-credential.js';
import { FetchDns } from './dns/fetch-dns.js';
import { FetchHttp } from './http/fetch-http.js';
import { PreconditionEnforcer } from './preconditions/precondition-enforcer.js';

export const fetchBeans = [
  BdbCookieStore,
  CredentialStore,
  FetchHttp,
  HtmlFormCredential,
  HttpAuthenticationCredential,
  SimpleCookieStore,
  FetchDns,
  PreconditionEnforcer,
];
