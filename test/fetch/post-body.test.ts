import { expect } from 'chai';
import { setFormSubmission } from '../../src/crawl/index.js';
import { postBodyOf } from '../../src/fetch/http/post-body.js';
import { crawlUri } from '../support/contexts.js';

describe('the body of a multipart form', () => {
  it('holds characters beyond ASCII as references, and escapes a quote in a name', () => {
    const uri = crawlUri('http://site.test/login');
    setFormSubmission(uri, { enctype: 'multipart/form-data', fields: [['na"mé', 'a&😀']] });
    const { text, contentType } = postBodyOf(uri);
    const boundary = contentType.split('boundary=')[1];
    expect(text).to.equal(
      `--${boundary}\r\nContent-Disposition: form-data; name="na\\"m&#233;"\r\n\r\na&&#128512;\r\n--${boundary}--\r\n`,
    );
  });
});
