export interface Watched {
  /** In milliseconds since 1970. Its owner moves it at will. */
  readonly dueAt: number;
  onDue(): void;
}

const TICK_MS = 50;
const watched = new Set<Watched>();
let timer: NodeJS.Timeout | undefined;

/** One coarse timer for all sockets of a thread: moving a deadline is then a plain assignment. */
export function watch(subject: Watched): void {
  watched.add(subject);
  // The immediate lets waiting bytes be read first, so that a busy thread does not blame the server.
  timer ??= setInterval(() => setImmediate(sweep, Date.now()), TICK_MS).unref();
}

export function unwatch(subject: Watched): void {
  watched.delete(subject);
}

function sweep(now: number): void {
  for (const subject of watched) if (subject.dueAt <= now) subject.onDue();
  if (watched.size > 0) return;
  clearInterval(timer);
  timer = undefined;
}
