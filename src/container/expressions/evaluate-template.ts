import { ValueError } from '../problem.js';
import { JavaDouble } from '../values/java-double.js';
import { evaluateExpression, javaText, type ExpressionScope } from './evaluate-expression.js';
import { parseExpression } from './parse-expression.js';

/** Evaluates each `#{…}` in a text. Text that is just one expression gives that value itself, which may be a bean. */
export function evaluateTemplate(text: string, scope: ExpressionScope): unknown {
  let result = '';
  let at = 0;
  for (let start; (start = text.indexOf('#{', at)) >= 0;) {
    const end = closingBrace(text, start + 2);
    const value = evaluate(text.slice(start + 2, end), scope);
    if (start === 0 && end === text.length - 1) return typeof value === 'number' ? new JavaDouble(value) : value;
    result += text.slice(at, start) + (value === null ? '' : javaText(value));
    at = end + 1;
  }
  return result + text.slice(at);
}

/** The template that gives this very text. */
export const asLiteral = (text: string): string => text.replaceAll('#{', "#{'#'}{");

function evaluate(source: string, scope: ExpressionScope): unknown {
  try {
    return evaluateExpression(parseExpression(source), scope);
  } catch (error) {
    if (error instanceof ValueError)
      throw new ValueError(`in #{${source.slice(0, 200)}}: ${error.message}`, error.remedy);
    throw error;
  }
}

function closingBrace(text: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at]!;
    if (character === "'" || character === '"') at = text.indexOf(character, at + 1);
    else if (character === '{') depth++;
    else if (character === '}' && depth-- === 0) return at;
    if (at < 0) break;
  }
  throw new ValueError(
    '"#{" starts an expression that has no end',
    `For the two characters themselves, write ${asLiteral('#{')}.`,
  );
}
