import { PerUri, type Overlaid, type Setting, type Sheet } from '../container/index.js';
import { isNameless } from './is-nameless.js';

/**
 * What is left out is the bean's own when the message is sent. So waiting messages follow a corrected config, and the
 * broker's password stays out of the stored state.
 */
export type Destination = [
  exchange?: string | null,
  routingKey?: string | null,
  amqpUri?: string | null,
  sheetNames?: readonly string[],
];

const PLACES = { exchange: 0, routingKey: 1, amqpUri: 2 } as const;
const PARTS = Object.keys(PLACES) as Part[];

export type Part = keyof typeof PLACES;
export type Feed = Record<Part, PerUri<string> | Setting<string>> & { beanName: string };

const byLaunch = new WeakMap<object, Routes[]>();

/** Says where a bean's messages go, by the config as it is when they are sent. */
export class Routes {
  readonly #givenUp = new Set<string>();
  #all: Routes[] = [this];

  constructor(
    readonly feed: Feed,
    private readonly sheets: () => ReadonlyMap<string, Sheet> = () => new Map(),
  ) {}

  /** What another feed of the launch names may be that feed's backlog, and is not given up. */
  join(launch: object): void {
    this.#all = byLaunch.get(launch) ?? [];
    this.#all.push(this);
    byLaunch.set(launch, this.#all);
  }

  /** On any thread. */
  destinationOf({ overlay }: Overlaid): Destination {
    const ofSheet = (part: Part) => overlay?.values.get(this.feed[part]) as string | undefined;
    const fixed = (part: Part) => ofSheet(part) ?? (isNameless(this.feed) ? this.own(part) : null);
    if (PARTS.every((part) => ofSheet(part) === undefined)) return [fixed('exchange'), fixed('routingKey')];
    const broker = ofSheet('amqpUri') === this.own('amqpUri') ? null : (ofSheet('amqpUri') ?? null);
    return [fixed('exchange'), fixed('routingKey'), broker, overlay!.sheetNames];
  }

  own(part: Part): string {
    const setting = this.feed[part];
    return setting instanceof PerUri ? setting.base : setting.value;
  }

  /** What the message's sheets say now, or else what it was given, or else the bean's own. */
  current(part: Part, destination: Destination): string {
    for (const name of destination[3]?.toReversed() ?? []) {
      const value = this.#valueIn(this.#sheetNamed(name), part);
      if (value !== undefined) return value;
    }
    const given = destination[PLACES[part]] ?? this.own(part);
    return this.#givenUp.has(`${part} ${given}`) && !this.#isNamed(part, given)
      ? this.replacementOf(part, given)
      : given;
  }

  /** The bean's own, unless a sheet names the same broker with another login. */
  replacementOf(part: Part, value: string): string {
    if (part !== 'amqpUri') return this.own(part);
    return this.#named(part).find((uri) => placeOf(uri) === placeOf(value)) ?? this.own(part);
  }

  /** After a failure. If the config no longer names the value, no correction can reach it, so it is replaced. */
  giveUp(part: Part, value: string): boolean {
    if (this.#isNamed(part, value)) return false;
    this.#givenUp.add(`${part} ${value}`);
    return true;
  }

  #isNamed(part: Part, value: string): boolean {
    return this.#all.some((routes) => routes.#named(part).includes(value));
  }

  /** The bean's own comes first. */
  #named(part: Part): string[] {
    return [this.own(part), ...[...this.sheets().values()].flatMap((sheet) => this.#valueIn(sheet, part) ?? [])];
  }

  /** Its key in `sheetsByName` may be another. */
  #sheetNamed(name: string): Sheet | undefined {
    const sheets = this.sheets();
    return sheets.get(name) ?? [...sheets.values()].find((sheet) => sheet.name === name);
  }

  #valueIn(sheet: Sheet | undefined, part: Part): string | undefined {
    return sheet?.values.get(this.feed[part] as PerUri<string>) as string | undefined;
  }
}

function placeOf(brokerUri: string): string {
  const { host, pathname } = new URL(brokerUri);
  return host + pathname;
}
