/** Markers that tools fill into a template before launch. */
const MARKER =
  /\$\{(?!launchId\})[^{}]{1,80}\}|%\{[^{}]{1,80}\}|\{\{[^{}]{1,80}\}\}|@[A-Z_]{3,80}@|^\s*[A-Z]+(?:_[A-Z]+){2,9}\s*$/;

export function markerRemedy(text: unknown): string | undefined {
  const marker = typeof text === 'string' ? MARKER.exec(text)?.[0].trim() : undefined;
  return marker && `${marker} looks like a marker in a template. Put the real value in its place.`;
}
