import type { Visit } from '../crawl/index.js';

const NULL_POINTER = 'java.lang.NullPointerException';

/** Thrown by an extractor, it fails the URI as that exception does in Heritrix. */
export function javaError(name: string, message = ''): Error {
  return Object.assign(new Error(message), { name });
}

/** Where an extractor of Heritrix trips over a missing value, it gives up, and the URI goes on with this note. */
export function noteMissingValue(visit: Visit, message: string): void {
  visit.annotate(`err=${NULL_POINTER}`);
  visit.addNonFatalFailure({ name: NULL_POINTER, message });
}
