import type { Recording } from '../../crawl/index.js';
import { facade, numberOf } from '../java/values.js';
import { ScriptError } from '../script-error.js';

function contentText(recording: Recording): string {
  const text = recording.text();
  const failure = recording.contentFailure;
  if (failure) throw new ScriptError('java.io.IOException', failure.message);
  return text;
}

export const recorderObject = facade<Recording>('org.archive.util.Recorder', {
  'getContentReplayCharSequence getReplayCharSequence': contentText,
  getContentReplayPrefixString: (self, length) => self.text().slice(0, numberOf(length)),
  getResponseContentLength: ({ response, bodyStart }) => response.size - bodyStart,
  getCharset: ({ charset }) => charset.name,
  getContentEncoding: ({ contentEncoding }) => contentEncoding,
});
