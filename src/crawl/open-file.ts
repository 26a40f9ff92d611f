/** The ending of a file that still grows, and that others must not take yet. */
export const OPEN = '.open';

export const closedPathOf = (openPath: string): string => openPath.slice(0, -OPEN.length);
