// classic-level 3.0 leaks an allocation for each empty value that it writes, and every seen URL has one. So an empty value
// is stored as one NUL, and a run of NULs as a run that is one longer. A stored empty value still reads as empty.
const isOnlyNuls = (text: string): boolean => text.charCodeAt(0) === 0 && text === '\0'.repeat(text.length);

export const toStored = (value: string): string => (value === '' || isOnlyNuls(value) ? `${value}\0` : value);

export const fromStored = (stored: string): string => (isOnlyNuls(stored) ? stored.slice(1) : stored);
