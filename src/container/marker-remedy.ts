/** Markers that tools fill into a template before launch. */
const EVIDENT =
  /\$\{(?!launchId\})[^{}]{1,80}\}|%\{[^{}]{1,80}\}|\{\{[^{}]{1,80}\}\}|@[A-Z_]{3,80}@|\b(?:REPLACE_[A-Z_]{1,80}|[A-Z_]{1,80}_(?:REPLACED|PLACEHOLDER))\b/;

/** These could be real values, so they count only where the value is refused. */
const POSSIBLE = /^\s*(?:[A-Z]+(?:_[A-Z]+){2,9}|\{\w{1,80}\}|%\w{1,80}%|%\(\w{1,80}\)[sd]|\$\w{1,80}\$?)\s*$/;

export function markerRemedy(text: unknown, kinds: 'evident' | 'possible' = 'possible'): string | undefined {
  if (typeof text !== 'string') return undefined;
  const marker = (EVIDENT.exec(text) ?? (kinds === 'possible' ? POSSIBLE.exec(text) : null))?.[0].trim();
  return marker && `${marker} looks like a marker in a template. Put the real value in its place.`;
}
