import { randomBytes } from 'node:crypto';
import { formSubmissionOf, type CrawlUri, type FormSubmission } from '../../crawl/index.js';
import { asAscii } from '../../java/index.js';
import { LOGIN_FORM } from '../credentials/html-form-credential.js';

const URL_ENCODED = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data';

export interface PostBody {
  /** ASCII. */
  readonly text: string;
  readonly contentType: string;
}

/** What is posted to a URI, if anything: a credential's form, or one that was found on a page. */
export function postBodyOf(uri: CrawlUri): PostBody | undefined {
  const credential = uri.visit.get(LOGIN_FORM);
  if (credential !== undefined)
    return { text: credential.encoded(), contentType: `${URL_ENCODED}; charset=ISO-8859-1` };
  const submission = formSubmissionOf(uri);
  return submission && encode(submission);
}

function encode({ enctype = URL_ENCODED, fields }: FormSubmission): PostBody {
  if (enctype !== URL_ENCODED && enctype !== MULTIPART) throw new Error(`cannot post a form of the type "${enctype}"`);
  const named = fields.map(([name, value]): [string, string] => {
    if (name === null) throw new Error('cannot post a login form whose user or password input has no name');
    return [name, value];
  });
  if (enctype === MULTIPART) return multipart(named);
  return { text: new URLSearchParams(named).toString(), contentType: `${URL_ENCODED}; charset=UTF-8` };
}

function multipart(fields: [string, string][]): PostBody {
  const boundary = randomBytes(24).toString('base64url');
  const parts = fields.map(([name, value]) => {
    const quoted = asAscii(name).replace(/["\\\r]/g, '\\$&');
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"\r\n\r\n${asAscii(value)}\r\n`;
  });
  return { text: `${parts.join('')}--${boundary}--\r\n`, contentType: `${MULTIPART}; boundary=${boundary}` };
}
