import { VisitKey, type FormField } from '../../crawl/index.js';
import { javaError } from '../java-error.js';
import { equalsIgnoringCase } from '../text/characters.js';

export interface Input {
  readonly type: string;
  readonly name: string | undefined;
  readonly value: string | undefined;
  readonly isChecked: boolean;
}

/** The forms that `ExtractorHTMLForms` kept. */
export const HTML_FORMS = new VisitKey<HtmlForm[]>('html-form-objects');

export class HtmlForm {
  readonly #inputs: Input[] = [];
  #hasSubmit = false;

  constructor(
    readonly method: string | undefined,
    readonly action: string | undefined,
    readonly enctype: string | undefined,
  ) {}

  /** A form is sent with one button. Heritrix quirk: after it, an input without a type is dropped too. */
  add(input: Omit<Input, 'type'> & { type: string | undefined }): void {
    const isSubmit = input.type?.toLowerCase() === 'submit';
    if (this.#hasSubmit && (isSubmit || input.type === undefined)) return;
    this.#hasSubmit ||= isSubmit;
    this.#inputs.push({ ...input, type: input.type ?? 'text' });
  }

  get isLogin(): boolean {
    const hasOnePassword = this.#ofType('password').length === 1;
    return equalsIgnoringCase(this.method, 'post') && hasOnePassword && this.#userInput() !== undefined;
  }

  /** The first letters of the method and of each input's type, such as `form:Ptps`. */
  get annotation(): string {
    const types = this.#inputs.map(({ type }) => initialOf(type, (letter) => letter.toLowerCase()));
    return `form:${initialOf(this.method ?? '', (letter) => letter.toUpperCase())}${types.join('')}`;
  }

  /** What a browser would send for this login. */
  filledIn(user: string, password: string): FormField[] {
    const [userInput, passwordInput] = [this.#userInput(), this.#ofType('password')[0]];
    return this.#inputs.flatMap((input): FormField[] => {
      if (input === userInput) return [[input.name ?? null, user]];
      if (input === passwordInput) return [[input.name ?? null, password]];
      // Heritrix quirk: only in lower case is `checkbox` one.
      const isChoice = equalsIgnoringCase(input.type, 'radio') || input.type === 'checkbox';
      return isChoice && !input.isChecked ? [] : [[input.name ?? '', input.value ?? '']];
    });
  }

  #ofType(...types: string[]): Input[] {
    return this.#inputs.filter((input) => types.some((type) => equalsIgnoringCase(input.type, type)));
  }

  #userInput(): Input | undefined {
    const texts = this.#ofType('text', 'email');
    const likely = texts.length === 1 ? texts : texts.filter(({ name }) => name?.toLowerCase().includes('username'));
    return likely.length === 1 ? likely[0] : undefined;
  }
}

function initialOf(word: string, inCase: (letter: string) => string): string {
  // Heritrix quirk: an empty method or type fails the URI.
  if (word === '') throw javaError('java.lang.StringIndexOutOfBoundsException', 'a form has an empty method or type');
  return inCase(word[0]!)[0]!;
}
