import { moveAside, type MainContext, type OutputFile } from '../../crawl/index.js';

/** Opens each log of a launch once, however many names lead to it. */
export class LogFiles {
  readonly #byPath = new Map<string, OutputFile>();

  constructor(private readonly main: Pick<MainContext, 'files' | 'resumed'>) {}

  open(path: string): OutputFile {
    let file = this.#byPath.get(path);
    if (file === undefined) {
      if (!this.main.resumed) moveAside(path);
      this.#byPath.set(path, (file = this.main.files.open(path, { isLog: true })));
    }
    return file;
  }
}
