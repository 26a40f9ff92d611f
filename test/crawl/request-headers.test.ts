import { expect } from 'chai';
import { decodeUriLine, encodeUriLine, requestHeadersOf, setRequestHeaders } from '../../src/crawl/index.js';
import { crawlUri } from '../support/contexts.js';

describe("a queued URI's request headers", () => {
  const headers = [
    ['X-A', '1'],
    ['Cookie', 'b=2'],
  ];

  it('come back in their order', () => {
    const uri = crawlUri('http://a.test/');
    setRequestHeaders(uri, headers);
    expect(requestHeadersOf(decodeUriLine(encodeUriLine(uri)))).to.eql(headers);
  });

  it('are read from state that holds them as text', () => {
    const rare = JSON.stringify([1, 0, null, { requestHeaders: JSON.stringify(headers) }]);
    expect(requestHeadersOf(decodeUriLine(`http://a.test/\t0\tI\thttp://a.test/\t\t${rare}`))).to.eql(headers);
  });
});
