export interface Watched {
  /** In milliseconds since 1970. Its owner moves it at will. */
  readonly dueAt: number;
  /** The watchdog's own. Start it at -1. */
  watchedAt: number;
  onDue(): void;
}

const TICK_MS = 50;
// Not a Set: the tables that one outgrows keep their entries, and with them whole visits, until a full collection.
const watched: Watched[] = [];
let timer: NodeJS.Timeout | undefined;

/** One coarse timer for all sockets of a thread: moving a deadline is then a plain assignment. */
export function watch(subject: Watched): void {
  if (subject.watchedAt < 0) subject.watchedAt = watched.push(subject) - 1;
  // The immediate lets waiting bytes be read first, so that a busy thread does not blame the server.
  timer ??= setInterval(() => setImmediate(sweep, Date.now()), TICK_MS).unref();
}

export function unwatch(subject: Watched): void {
  if (subject.watchedAt < 0) return;
  const last = watched.pop()!;
  if (last !== subject) watched[(last.watchedAt = subject.watchedAt)] = last;
  subject.watchedAt = -1;
}

function sweep(now: number): void {
  for (const subject of watched.filter(({ dueAt }) => dueAt <= now)) if (subject.watchedAt >= 0) subject.onDue();
  if (watched.length > 0) return;
  clearInterval(timer);
  timer = undefined;
}
