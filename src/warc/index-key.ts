const PARTS = /^(https?):\/\/(?:[^/?#]*@)?([^/?#:]*)(?::(\d*))?([^?#]*)(?:\?([^#]*))?/i;
const SESSION_IN_PATH = /^(.*\/)(?:\((?:[a-z]\([0-9a-z]{24}\))+\)|\([0-9a-z]{24}\))\/([^?]+\.aspx.*)$/i;
const SESSIONS_IN_QUERY = [
  'jsessionid=[0-9a-z]{32}',
  'phpsessid=[0-9a-z]{32}',
  'sid=[0-9a-z]{32}',
  'aspsessionid[a-z]{8}=[a-z]{24}',
  'cfid=[^&]+&cftoken=[^&]+',
].map((session) => new RegExp(`^(.*)${session}(?:&(.*))?$`, 'i'));

/** The key under which replay tools look a URL up: the SURT of its form by the Internet Archive's rules. */
export function indexKeyOf(url: string): string {
  const [, scheme, name = '', port = '', rawPath = '', rawQuery = ''] = PARTS.exec(url) ?? [];
  if (scheme === undefined) return url.replace(/\s/g, '%20');
  const host = name
    .toLowerCase()
    .replace(/^\.+|\.+$/g, '')
    .replace(/^www\d*\./, '');
  const isUsualPort = port === '' || Number(port) === (scheme.toLowerCase() === 'https' ? 443 : 80);
  const path = escaped(withoutDots(unescaped(rawPath)))
    .toLowerCase()
    .replace(SESSION_IN_PATH, '$1$2')
    .replace(/(?<=.)\/$/, '');
  const query = SESSIONS_IN_QUERY.reduce(
    (text, session) => text.replace(session, '$1$2'),
    escaped(unescaped(rawQuery)),
  ).toLowerCase();
  // Parameters sort by name first, so the sign between name and value must sort before everything.
  const sorted = query
    .split('&')
    .map((pair) => pair.replace('=', '\0'))
    .sort()
    .join('&')
    .replaceAll('\0', '=');
  return `${host.split('.').reverse().join(',')}${isUsualPort ? '' : `:${port}`})${path}${sorted && `?${sorted}`}`;
}

/** One character for each byte, however often it was escaped. */
function unescaped(text: string): string {
  let [before, after] = ['', Buffer.from(text).toString('latin1')];
  while (before !== after)
    [before, after] = [
      after,
      after.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    ];
  return after;
}

const escaped = (bytes: string): string =>
  bytes.replace(/[^!"$&-~]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);

function withoutDots(path: string): string {
  const kept: string[] = [];
  for (const segment of path.split('/').slice(1)) {
    if (segment === '..' && kept.length > 0) kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  return `/${kept.filter((segment, at) => segment !== '' || at === kept.length - 1).join('/')}`;
}
