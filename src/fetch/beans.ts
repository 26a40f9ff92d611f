import { BdbCookieStore } from './cookies/bdb-cookie-store.js';
import { SimpleCookieStore } from './cookies/simple-cookie-store.js';
import { CredentialStore } from './credentials/credential-store.js';
import { HtmlFormCredential } from './credentials/html-form-credential.js';
import { HttpAuthenticationCredential } from './credentials/http-authentication-credential.js';
import { FetchDns } from './dns/fetch-dns.js';
import { FetchFtp } from './ftp/fetch-ftp.js';
import { FetchHttp } from './http/fetch-http.js';
import { FetchHttp2 } from './http2/fetch-http2.js';
import { PreconditionEnforcer } from './preconditions/precondition-enforcer.js';
import { FetchSftp } from './sftp/fetch-sftp.js';
import { FetchWhois } from './whois/fetch-whois.js';

export const fetchBeans = [
  BdbCookieStore,
  CredentialStore,
  FetchHttp,
  HtmlFormCredential,
  HttpAuthenticationCredential,
  SimpleCookieStore,
  FetchDns,
  FetchFtp,
  FetchHttp2,
  FetchSftp,
  FetchWhois,
  PreconditionEnforcer,
];
