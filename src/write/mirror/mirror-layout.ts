import { decodeLoosely, type Uri } from '../../uri/index.js';
import { OutputFolder } from '../output-folder.js';
import type { MirrorSettings } from './mirror-settings.js';
import { NamePart, type Spelling } from './name-part.js';

/** What tells a name from others that are taken: nothing at first, then 1, 2 and so on. */
const numeral = (attempt: number): string => (attempt === 0 ? '' : attempt.toLocaleString('en-US'));

/** Heritrix reads a list as pairs, and drops an odd item at the end. */
function pairsOf(list: readonly string[]): [string, string][] {
  return list.flatMap((item, at) => (at % 2 === 1 ? [[list[at - 1]!, item] as [string, string]] : []));
}

/** Decides where in a mirror a URI belongs. The answer depends on what is there already. */
export class MirrorLayout {
  readonly #spelling: Spelling;
  readonly #maxPathLength: number;
  readonly #reservedNames: ReadonlySet<string>;

  constructor(private readonly settings: MirrorSettings) {
    const replacements = pairsOf(settings.characterMap.value).filter(([from, to]) => from.length === 1 && to !== '');
    this.#spelling = {
      maxLength: Math.max(2, settings.maxSegLength.value),
      replacements: new Map(replacements),
      leadingDot: settings.dotBegin.value === '.' ? undefined : settings.dotBegin.value,
    };
    this.#maxPathLength = Math.max(2, settings.maxPathLength.value);
    this.#reservedNames = new Set(settings.underscoreSet.value.map((name) => name.toLowerCase()));
  }

  /** Creates the folders on the way. */
  folderFor(uri: Uri): OutputFolder {
    const site = this.#siteFolder(uri);
    const room = this.#maxPathLength - this.#spelling.maxLength;
    let folder = site;
    for (const segment of uri.decodedPath.split('/').slice(1, -1)) {
      if (segment !== '') folder = this.#enter(folder, this.#folderName(segment), this.#reservedNames);
      if (folder.path.length <= room) continue;
      const { value } = this.settings.tooLongDirectory;
      const plain = { maxLength: this.#spelling.maxLength, replacements: new Map<string, string>() };
      return this.#enter(site, new NamePart(value.includes('/') ? 'LONG' : value, plain));
    }
    return folder;
  }

  fileNameFor(uri: Uri, contentType: string, folder: OutputFolder): string {
    // Heritrix keeps one character spare in both limits.
    const spelling = { ...this.#spelling, maxLength: this.#spelling.maxLength - 1 };
    const plain = { ...spelling, leadingDot: undefined };
    const room = Math.min(spelling.maxLength, this.#maxPathLength - folder.path.length - 2);
    const segment = uri.decodedPath.slice(uri.decodedPath.lastIndexOf('/') + 1);
    const [stemText, ownSuffix] = splitSuffix(segment || this.settings.directoryFile.value);
    const stem = new NamePart(stemText, segment === '' ? plain : spelling);
    const query = new NamePart(decodeLoosely(uri.query ?? ''), plain);
    const suffixText = this.#suffixFor(contentType) || new NamePart(ownSuffix, plain).toString();
    let suffix = suffixText && `.${suffixText}`;

    for (let attempt = 0; ; attempt++) {
      const number = numeral(attempt);
      // Heritrix quirk: the number counts twice.
      const excess = (): number => Math.max(0, stem.length + query.length + suffix.length + 2 * number.length - room);
      query.shortenTo(query.length - excess());
      stem.shortenTo(Math.max(1, stem.length - excess()));
      suffix = suffix.slice(0, Math.max(2, suffix.length - excess()));
      if (excess() > 0) throw new Error(`maxPathLength and maxSegLength leave no room for a name in ${folder.path}`);
      const name = `${stem}${number}${this.settings.suffixAtEnd.value ? `${query}${suffix}` : `${suffix}${query}`}`;
      if (folder.takesFile(name)) return name;
    }
  }

  /** Creates folders with exactly these names, unless something else has one. */
  folderAt(names: readonly string[]): OutputFolder {
    let folder = OutputFolder.at(this.settings.path.value.resolve(), !this.settings.caseSensitiveFilesystem.value);
    for (const name of names.filter(Boolean)) {
      let inner: OutputFolder | undefined;
      for (let attempt = 0; inner === undefined; attempt++) inner = folder.enter(name + numeral(attempt));
      folder = inner;
    }
    return folder;
  }

  #siteFolder({ host = '', port }: Uri): OutputFolder {
    const { createHostDirectory, createPortDirectory, hostMap } = this.settings;
    const mapped = pairsOf(hostMap.value).find(([from]) => from.toLowerCase() === host.toLowerCase())?.[1];
    const names = createHostDirectory.value ? (mapped || host).split('/') : [];
    if (createPortDirectory.value && port > 0) names.push(String(port));
    return this.folderAt(names);
  }

  #folderName(segment: string): NamePart {
    const name = new NamePart(segment, this.#spelling);
    const trailingDot = this.settings.dotEnd.value;
    while (trailingDot !== '.' && name.toString().endsWith('.')) {
      name.shortenTo(name.length - 1);
      if (name.length + trailingDot.length <= this.#spelling.maxLength) name.append(trailingDot);
    }
    return name;
  }

  #enter(parent: OutputFolder, name: NamePart, reserved?: ReadonlySet<string>): OutputFolder {
    const { maxLength } = this.#spelling;
    let ownLength = name.length;
    for (let attempt = 0; ; attempt++) {
      const number = numeral(attempt);
      name.shortenTo(Math.min(ownLength, maxLength - number.length));
      if (number !== '') name.append(number);
      if (reserved?.has(name.toString().toLowerCase())) {
        name.prepend('_');
        name.shortenTo(maxLength);
        ownLength++;
      }
      const folder = parent.enter(name.toString());
      if (folder !== undefined) return folder;
    }
  }

  #suffixFor(contentType: string): string | undefined {
    const type = contentType.toLowerCase();
    return pairsOf(this.settings.contentTypeMap.value).find(([start]) => type.startsWith(start.toLowerCase()))?.[1];
  }
}

function splitSuffix(name: string): [stem: string, suffix: string] {
  const dot = name.lastIndexOf('.');
  return dot > 0 && dot < name.length - 1 ? [name.slice(0, dot), name.slice(dot + 1)] : [name, ''];
}
