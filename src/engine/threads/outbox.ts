import { encodeUriLine, type Counter, type CrawlUri } from '../../crawl/index.js';
import type { LinkFilter } from './link-filter.js';
import type { Batch, Candidate, Companion, Outcome, SentEffect } from './messages.js';
import { resultOf } from './visit-result.js';

/** Main refills these toes while the worker goes on with the others. */
const OUTCOMES_PER_BATCH = 6;

/** Gathers what a worker has for main, and sends it in batches: at the latest when a turn of the event loop ends. */
export class Outbox {
  counters: Counter[] = [];
  #outcomes: Outcome[] = [];
  #notices: Batch['notices'] = [];
  #pieces: Uint8Array[] = [];
  #size = 0;
  #isDue = false;

  constructor(
    private readonly filter: LinkFilter,
    private readonly post: (batch: Batch, transfer: ArrayBuffer[]) => void,
  ) {}

  addOutcome(uri: CrawlUri): void {
    if (this.#outcomes.push(this.#outcomeOf(uri)) >= OUTCOMES_PER_BATCH) this.send();
    else this.#sendSoon();
  }

  #outcomeOf(uri: CrawlUri): Outcome {
    const effects: SentEffect[] = [];
    for (const { port, payload, bytes } of uri.visit.effects) {
      const start = this.#size;
      for (const piece of bytes ?? []) {
        this.#pieces.push(piece);
        this.#size += piece.length;
      }
      effects.push([port.id, payload, start, this.#size]);
    }
    const candidates: Candidate[] = [];
    for (const link of uri.visit.accepted) {
      if (!this.filter.passes(link)) continue;
      candidates.push([encodeUriLine(link), link.canonical, link.queueKey, link.directive, link.precedence]);
    }
    const companions = uri.visit.companions?.map((other): Companion => [encodeUriLine(other), this.#outcomeOf(other)]);
    const hasLinks = companions !== undefined || uri.visit.accepted.some((link) => !link.isPrerequisite);
    return [uri.visit.toe, resultOf(uri), effects, candidates, companions, hasLinks];
  }

  addNotice(port: number, payload: unknown): void {
    this.#notices.push([port, payload]);
    this.#sendSoon();
  }

  send(): void {
    const bytes = Buffer.allocUnsafeSlow(this.#size);
    let at = 0;
    for (const piece of this.#pieces) {
      bytes.set(piece, at);
      at += piece.length;
    }
    const counts: Batch['counts'] = [];
    for (const counter of this.counters) {
      if (counter.value !== 0) counts.push(counter.id, counter.value);
      counter.value = 0;
    }
    const batch: Batch = {
      kind: 'batch',
      outcomes: this.#outcomes,
      bytes: bytes.buffer,
      notices: this.#notices,
      counts,
    };
    this.#outcomes = [];
    this.#notices = [];
    this.#pieces = [];
    this.#size = 0;
    this.post(batch, [bytes.buffer]);
  }

  #sendSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => {
      this.#isDue = false;
      if (this.#outcomes.length + this.#notices.length > 0) this.send();
    });
  }
}
