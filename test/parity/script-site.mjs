// Pages for the script scenarios. A page links to the same names one level further down, for two levels.
const NAMES = ['plain', 'trap-1', 'trap-22', 'skip.pdf', 'find?q=a%20b', 'gone'];

function pageAt(path) {
  if (path === '/gate')
    return (
      NAMES.map((name) => `<a href="/top/${name}">x</a>`).join('') + '<a href="http://other.extra.test/top/plain">x</a>'
    );
  if (path === '/')
    return '<title>Start &amp; ${1+1} é</title><a href="/gate">x</a> id=7 id=12 tag="a b" tag="${7*7}/é"';
  return path === '/top/plain' ? NAMES.map((name) => `<a href="/deep/${name}">x</a>`).join('') : 'leaf id=3';
}

export default (request) => {
  const path = request.path ?? request.url ?? request.target;
  const status = /gone|robots|favicon/.test(path) ? '404 Not Found' : '200 OK';
  const body = Buffer.from(pageAt(path));
  const head = `HTTP/1.1 ${status}\r\nContent-Type: text/html; charset=UTF-8\r\nX-Shelf: B 12\r\nContent-Length: ${body.length}\r\nConnection: close\r\n\r\n`;
  return Buffer.concat([Buffer.from(head), body]);
};
