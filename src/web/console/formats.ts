export const count = (value: number): string => value.toLocaleString('en');

export function bytes(value: number): string {
  const step = Math.min(4, Math.floor(Math.log2(Math.max(1, value)) / 10));
  return `${(value / 1024 ** step).toFixed(step === 0 ? 0 : 1)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][step]}`;
}

export const duration = (ms: number): string =>
  `${Math.floor(ms / 3_600_000)}:${new Date(ms).toISOString().slice(14, 19)}`;

export const moment = (iso: string | undefined): string => (iso ? new Date(iso).toLocaleString() : '');

export const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);
