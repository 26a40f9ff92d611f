const WHITESPACE = /[ \t-\r]/;
const COMPONENTS = /^(\w+:\/\/)(?:([-\w.!~*'()%;:&=+$,]+)@)?(?:((?:\d{1,3}\.){3}\d{1,3})|([^]+?))(:\d+)?(\/[^]*)?$/;

/** `www.example.org` becomes `org,example,www,`. A closing dot stays with the last label. */
function reverseHost(host: string): string {
  let reversed = '';
  let end = host.length;
  let dot = end < 2 ? -1 : host.lastIndexOf('.', end - 2);
  while (dot >= 0) {
    reversed += `${host.slice(dot + 1, end)},`;
    end = dot;
    dot = dot === 0 ? -1 : host.lastIndexOf('.', dot - 1);
  }
  return `${reversed}${host.slice(0, end)},`;
}

/**
 * The Sort-friendly URI Reordering Transform: `http://www.example.org/A` becomes `http://(org,example,www,)/a`.
 * Text without `scheme://` is returned as it is.
 */
export function toSurt(uri: string, preserveCase = false): string {
  const match = WHITESPACE.test(uri) ? null : COMPONENTS.exec(uri);
  if (!match) return uri;
  const [, scheme, userinfo, address, host = '', port = '', path = ''] = match;
  const surt = `${scheme}(${address ?? reverseHost(host)}${port}${userinfo ? `@${userinfo}` : ''})${path}`;
  return preserveCase ? surt : surt.toLowerCase();
}

/** Scopes do not tell `https` from `http`. */
export function asHttp(surt: string): string {
  return surt.startsWith('https://') ? `http${surt.slice('https'.length)}` : surt;
}
