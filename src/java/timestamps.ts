// Calls in a row nearly always fall in the same second, so the last one is kept.
let second = NaN;
let iso = '';
let digits = '';

function moveTo(ms: number): void {
  const wanted = Math.floor(ms / 1000);
  if (wanted === second) return;
  iso = new Date(wanted * 1000).toISOString().slice(0, 19);
  digits = iso.replace(/\D/g, '');
  second = wanted;
}

function fraction(ms: number): string {
  return String(Math.floor(ms) - second * 1000).padStart(3, '0');
}

/** `20240131235959`, in UTC. */
export function timestamp14(ms: number): string {
  moveTo(ms);
  return digits;
}

/** `20240131235959123`, in UTC. */
export function timestamp17(ms: number): string {
  moveTo(ms);
  return digits + fraction(ms);
}

/** `2024-01-31T23:59:59Z` */
export function isoSeconds(ms: number): string {
  moveTo(ms);
  return `${iso}Z`;
}

/** `2024-01-31T23:59:59.123Z` */
export function isoMillis(ms: number): string {
  moveTo(ms);
  return `${iso}.${fraction(ms)}Z`;
}
