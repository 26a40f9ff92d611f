const DOT = 0x2e;

/** A host name without a user, and a path. */
const COMMON_FORM = /^[a-z]+:\/\/[a-z\d_.-]*[a-z](?::\d+)?\/[!-~]*$/;
const WHITESPACE = /[ \t-\r]/;
const COMPONENTS = /^(\w+:\/\/)(?:([-\w.!~*'()%;:&=+$,]+)@)?(?:((?:\d{1,3}\.){3}\d{1,3})|([^]+?))(:\d+)?(\/[^]*)?$/;

/** `www.example.org` becomes `org,example,www,`. A closing dot stays with the last label. */
function reverseHost(host: string): string {
  let reversed = '';
  let end = host.length;
  for (let at = end - 2; at >= 0; at--) {
    if (host.charCodeAt(at) !== DOT) continue;
    reversed += `${host.slice(at + 1, end)},`;
    end = at;
  }
  return `${reversed}${host.slice(0, end)},`;
}

/**
 * The Sort-friendly URI Reordering Transform: `http://www.example.org/A` becomes `http://(org,example,www,)/a`.
 * Text without `scheme://` is returned as it is.
 */
export function toSurt(uri: string, preserveCase = false): string {
  if (COMMON_FORM.test(uri)) {
    const hostStart = uri.indexOf(':') + '://'.length;
    const pathStart = uri.indexOf('/', hostStart);
    const path = preserveCase ? uri.slice(pathStart) : uri.slice(pathStart).toLowerCase();
    const colon = uri.lastIndexOf(':', pathStart);
    const hostEnd = colon < hostStart ? pathStart : colon;
    return `${uri.slice(0, hostStart)}(${reverseHost(uri.slice(hostStart, hostEnd))}${uri.slice(hostEnd, pathStart)})${path}`;
  }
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
