import { autowired, bean, beanOf, boolean, int, optional, perUri } from '../../container/index.js';
import {
  CrawlMetadata,
  LoggerModule,
  Processor,
  ServerCache,
  Status,
  type CrawlUri,
  type HostState,
  type RobotsTxt,
  type ServerState,
  type Step,
} from '../../crawl/index.js';
import { CredentialStore } from '../credentials/credential-store.js';
import { refusePrivateAddress } from './refuse-private-address.js';

/** Holds a URI back until its host is looked up, robots.txt is read and any login is done, and applies robots.txt. */
@bean('org.archive.crawler.prefetch.PreconditionEnforcer')
export class PreconditionEnforcer extends Processor {
  override readonly needsTurn = true;
  readonly ipValidityDurationSeconds = perUri(
    int,
    21_600,
    'How long an address is used, unless its TTL is longer. 0 is for ever.',
  );
  readonly robotsValidityDurationSeconds = perUri(int, 86_400, 'How long a robots.txt is used. 0 is for ever.');
  readonly calculateRobotsOnly = perUri(
    boolean,
    false,
    'Fetches what robots.txt forbids, and marks it "robotExcluded" in crawl.log.',
  );
  readonly credentialStore = perUri(optional(beanOf(CredentialStore)), null, "The logins to use, if not the job's.");
  readonly jobCredentialStore = autowired(CredentialStore, "The job's logins.", { optional: true });
  readonly metadata = autowired(CrawlMetadata, 'Gives the user agent and the robots policy.');
  readonly serverCache = autowired(ServerCache, 'The records of hosts and servers.');
  readonly loggerModule = autowired(LoggerModule, 'The logs.', { optional: true });

  protected handle(uri: CrawlUri): Step | Promise<Step> {
    const { scheme } = uri.uri;
    if (scheme === 'dns') uri.isPrerequisite = true;
    if (scheme === 'dns' || scheme === 'whois') return;

    const { host, server } = uri.visit;
    if (!server) return refuse(uri, Status.UnfetchableUri);
    if (host && this.#needsLookup(uri, host)) return defer(uri, `dns:${uri.uri.referencedHost}`);
    if (host?.address === undefined) return refuse(uri, Status.DomainPrerequisiteFailure);
    if (refusePrivateAddress(uri, host.address)) return 'finish';
    if (scheme !== 'http' && scheme !== 'https') return;

    if (uri.uri.decodedPath === '/robots.txt' || uri.data?.robotsOf !== undefined) {
      uri.isPrerequisite = true;
      return;
    }
    if (this.#needsRobots(uri, server)) return defer(uri, '/robots.txt');
    if (!server.robotsValid) return refuse(uri, Status.RobotsPrerequisiteFailure);
    const robots = this.serverCache.value.robots.rulesFor(uri);
    return robots instanceof Promise ? robots.then((rules) => this.#admit(uri, rules)) : this.#admit(uri, robots);
  }

  #admit(uri: CrawlUri, robots: RobotsTxt): Step {
    const metadata = this.metadata.value;
    if (!metadata.robotsPolicyFor(uri).allows(metadata.ownUserAgent(uri), uri, robots)) {
      if (!this.calculateRobotsOnly.for(uri)) return refuse(uri, Status.RobotsPrecluded);
      uri.visit.annotate('robotExcluded');
    }
    const logins = this.credentialStore.for(uri) ?? this.jobCredentialStore.value;
    if (!uri.isPrerequisite && logins?.deferForLogin(uri)) return 'finish';
  }

  #needsLookup(uri: CrawlUri, { lookedUpAt, ttl = 0 }: HostState): boolean {
    if (lookedUpAt === undefined) return true;
    const seconds = this.ipValidityDurationSeconds.for(uri);
    return ttl >= 0 && seconds !== 0 && isOlder(lookedUpAt, Math.max(seconds, ttl));
  }

  #needsRobots(uri: CrawlUri, { robotsFetchedAt }: ServerState): boolean {
    if (robotsFetchedAt === undefined) return true;
    const seconds = this.robotsValidityDurationSeconds.for(uri);
    return seconds !== 0 && isOlder(robotsFetchedAt, seconds);
  }
}

function isOlder(time: number, seconds: number): boolean {
  return time + seconds * 1000 < Date.now();
}

function refuse(uri: CrawlUri, status: number): Step {
  uri.status = status;
  return 'finish';
}

function defer(uri: CrawlUri, prerequisite: string): Step {
  uri.requirePrerequisite(prerequisite);
  return 'finish';
}
