import { bean } from '../container/index.js';
import type { Table } from '../store/index.js';
import type { CrawlUri } from './crawl-uri.js';
import type { LifeCycle, MainContext } from './life-cycle.js';
import { Effect, Query } from './ports.js';
import { RobotsRecords } from './robots/robots-records.js';
import {
  hostKeyOf,
  serverKeyOf,
  talliedCodec,
  type HostState,
  type ServerState,
  type TalliedRecord,
} from './server-records.js';
import { unusedStateModule } from './state-module.js';
import { Tally } from './tally.js';

const DOTTED_QUAD = /^\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}$/;

/** The records of hosts and servers. Main owns them; a worker sees snapshots on the visit and sends changes back. */
@bean('org.archive.modules.net.BdbServerCache', 'org.archive.modules.fetcher.DefaultServerCache')
export class ServerCache implements LifeCycle {
  readonly bdbModule = unusedStateModule();

  /** On main only. */
  hosts!: Table<TalliedRecord<HostState>>;
  servers!: Table<TalliedRecord<ServerState>>;

  readonly hostChange = new Effect<[name: string, change: HostState]>(([name, change]) => {
    Object.assign(this.#edit(this.hosts, name).state, change);
  });
  readonly serverChange = new Effect<[key: string, change: ServerState]>(([key, change]) => {
    Object.assign(this.#edit(this.servers, key).state, change);
  });
  /** The state of any host, for the rare reader that needs another than its visit's. */
  readonly hostQuery = new Query((name: string) => this.#hostState(name));

  readonly robotsChange = new Effect<[server: string, text: string]>(([server, text]) =>
    this.robots.save(server, text),
  );
  readonly robotsQuery = new Query((server: string): string => this.robots.load(server));
  readonly robots: RobotsRecords = new RobotsRecords(this);

  startOnMain({ state }: MainContext): void {
    this.hosts = state.table('h', talliedCodec());
    this.servers = state.table('v', talliedCodec());
    this.robots.open(state);
  }

  /** On a worker: changes any host's record, with the outcome of this URI. */
  updateHost(uri: CrawlUri, name: string, change: HostState): void {
    if (name === hostKeyOf(uri.uri)) uri.visit.host = { ...uri.visit.host, ...change };
    this.hostChange.emit(uri, [name, change]);
  }

  /** On a worker: changes the record of a server, by default the URI's own. */
  updateServer(uri: CrawlUri, change: ServerState, key = serverKeyOf(uri.uri)): void {
    if (key === undefined) return;
    if (key === serverKeyOf(uri.uri)) uri.visit.server = { ...uri.visit.server, ...change };
    this.serverChange.emit(uri, [key, change]);
  }

  /** On main: puts the current state of the URI's host and server on its visit. */
  snapshot({ uri, visit }: CrawlUri): void {
    const [host, server] = [hostKeyOf(uri), serverKeyOf(uri)];
    if (host !== undefined) visit.host = this.#hostState(host);
    if (server !== undefined) visit.server = this.servers.get(server)?.state ?? {};
  }

  /** On main. Only hosts count what is scheduled, so that a server costs no record until it is visited. */
  countScheduled({ uri }: CrawlUri): void {
    const host = hostKeyOf(uri);
    if (host !== undefined) this.#edit(this.hosts, host).tally.scheduled++;
  }

  /** On main: the tallies of the URI's host and server, for the caller to add to. */
  talliesOf({ uri }: CrawlUri): Tally[] {
    const [host, server] = [hostKeyOf(uri), serverKeyOf(uri)];
    const tallies = host === undefined ? [] : [this.#edit(this.hosts, host).tally];
    if (server !== undefined) tallies.push(this.#edit(this.servers, server).tally);
    return tallies;
  }

  #hostState(name: string): HostState {
    const state = this.hosts.get(name)?.state ?? {};
    return DOTTED_QUAD.test(name) ? { ...state, address: name, lookedUpAt: 1, ttl: -1 } : state;
  }

  #edit<S>(table: Table<TalliedRecord<Partial<S>>>, key: string): TalliedRecord<Partial<S>> {
    const record = table.get(key) ?? { state: {}, tally: new Tally() };
    table.put(key, record);
    return record;
  }
}
