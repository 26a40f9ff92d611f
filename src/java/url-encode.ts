/** Java's `URLEncoder.encode` with UTF-8. */
export function urlEncode(text: string): string {
  return new URLSearchParams([['', text]]).toString().slice(1);
}
