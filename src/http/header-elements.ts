import { ValueScanner } from './value-scanner.js';

export interface NamedValue {
  name: string;
  value: string | undefined;
}

export interface HeaderElement extends NamedValue {
  parameters: NamedValue[];
}

/** Splits a value of the form `a=1; p=2, b; q="3"`. */
export function headerElements(text: string): HeaderElement[] {
  const scanner = new ValueScanner(text);
  const elements: HeaderElement[] = [];
  let current: HeaderElement | undefined;
  while (!scanner.isDone) {
    const name = scanner.word('=;,');
    let delimiter = scanner.delimiter();
    let value: string | undefined;
    if (delimiter === '=') {
      value = scanner.word(';,', true);
      delimiter = scanner.delimiter();
    }
    if (current !== undefined) current.parameters.push({ name, value });
    else {
      current = { name, value, parameters: [] };
      if (name !== '' || value !== undefined) elements.push(current);
    }
    if (delimiter === ',') current = undefined;
  }
  return elements;
}
