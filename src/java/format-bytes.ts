const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

/** `761 B`, `7.6 KiB`, `1,000 KiB`, rounded as Java does: a tie goes to the even digit. */
export function formatBytes(bytes: number): string {
  const power = Math.max(
    0,
    UNITS.findLastIndex((_, at) => bytes >= 1024 ** at),
  );
  const amount = Math.max(0, bytes) / 1024 ** power;
  const digits = power > 0 && amount < 10 ? 1 : 0;
  const scaled = amount * 10 ** digits;
  const rounded = (scaled % 2 === 0.5 ? Math.floor(scaled) : Math.round(scaled)) / 10 ** digits;
  return `${rounded.toFixed(digits).replace(/\B(?=(\d{3})+$)/g, ',')} ${UNITS[power]}`;
}
