import type { Recording } from '../../crawl/index.js';
import { facade, numberOf } from '../java/values.js';
import { ScriptError } from '../script-error.js';

function contentText(recording: Recording | undefined): string {
  const text = recording?.text() ?? '';
  const failure = recording?.contentFailure;
  if (failure) throw new ScriptError('java.io.IOException', failure.message);
  return text;
}

/** A visit has one even while nothing is recorded. */
export const recorderObject = facade<Recording | undefined>('org.archive.util.Recorder', {
  'getContentReplayCharSequence getReplayCharSequence': contentText,
  getContentReplayPrefixString: (self, length) => self?.text().slice(0, numberOf(length)) ?? '',
  getResponseContentLength: (self) => (self ? self.response.size - self.bodyStart : 0),
  getCharset: (self) => self?.charset.name ?? 'UTF-8',
  getContentEncoding: (self) => self?.contentEncoding,
});
