/**
 * Where the lines of a text stand in its file. Each mark is a line of the text, counted from 0, and that of the file.
 * Up to the next mark, each further line stands `step` further on.
 */
export type LineMarks = [index: number, line: number, step: 0 | 1][];

interface Placed {
  lines?: LineMarks;
  readonly origin: { readonly line: number };
}

/** The file's line for a line of a text. Without marks, all of it stands on the line of its origin. */
export function fileLineOf({ lines, origin }: Placed, index: number): number {
  if (lines === undefined) return origin.line;
  let [low, high] = [0, lines.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (lines[middle]![0] <= index) low = middle;
    else high = middle;
  }
  const [markedIndex, line, step] = lines[low]!;
  return line + (index - markedIndex) * step;
}

/** Puts text from elsewhere into a text. All of it counts as standing on `line`. */
export function insertText(target: Placed & { text: string }, offset: number, added: string, line: number): void {
  const [index, count] = [countBreaks(target.text, offset), countBreaks(added)];
  const marks = target.lines ?? [[0, target.origin.line, 1]];
  target.text = target.text.slice(0, offset) + added + target.text.slice(offset);
  target.lines = [
    ...marks.filter(([at]) => at <= index),
    [index + 1, line, 0],
    [index + 1 + count, fileLineOf({ ...target, lines: marks }, index + 1), 1],
    ...marks.filter(([at]) => at > index).map(([at, ...rest]): LineMarks[number] => [at + count, ...rest]),
  ];
}

export function countBreaks(text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
