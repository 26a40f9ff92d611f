import { FetchDns } from './dns/fetch-dns.js';
import { PreconditionEnforcer } from './preconditions/precondition-enforcer.js';

export const fetchBeans = [FetchDns, PreconditionEnforcer];
