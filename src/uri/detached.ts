/** A copy that shares no memory with `text`. V8 keeps a whole page alive for as long as a slice of it lives. */
export function detached(text: string): string {
  // Shorter slices are always copies. Slicing a fresh concatenation flattens it into new memory.
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
