import { SourceError, type TextFile } from '../../sources/index.js';

const WARNINGS_SHOWN = 20;

/** What an import passed over, for its summary. */
export class ImportNotes {
  /** Counts by what was skipped, such as "files of another kind". */
  readonly skipped = new Map<string, number>();
  readonly warnings: string[] = [];

  constructor(private readonly skipsDamage: boolean) {}

  skip(what: string): void {
    this.skipped.set(what, (this.skipped.get(what) ?? 0) + 1);
  }

  warn(message: string): void {
    if (this.warnings.length < WARNINGS_SHOWN) this.warnings.push(message);
    else this.skip('further warnings');
  }

  /** Ends the import, unless the operator chose to go on. The message starts with the file and the place in it. */
  damage(message: string): void {
    if (!this.skipsDamage) {
      throw new SourceError(`${message}\nNothing was imported. Correct that, or add --skip-damaged to leave it out.`);
    }
    this.skip('damaged lines or files');
    this.warn(message);
  }

  ending({ path, partialLine, isTorn }: TextFile): void {
    if (partialLine)
      this.warn(`${path}:${partialLine.number}: the last line has no line end, and is left out as cut short`);
    else if (isTorn) this.warn(`${path} is cut short; its whole lines were read`);
  }
}
