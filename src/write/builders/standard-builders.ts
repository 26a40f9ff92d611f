import { DnsResponseRecordBuilder } from './dns-response-record-builder.js';
import { FtpControlConversationRecordBuilder } from './ftp-control-conversation-record-builder.js';
import { FtpResponseRecordBuilder } from './ftp-response-record-builder.js';
import { HttpRequestRecordBuilder } from './http-request-record-builder.js';
import { HttpResponseRecordBuilder } from './http-response-record-builder.js';
import { MetadataRecordBuilder } from './metadata-record-builder.js';
import { RevisitRecordBuilder } from './revisit-record-builder.js';
import { WhoisResponseRecordBuilder } from './whois-response-record-builder.js';

/** In the order of the default chain. */
export const STANDARD_BUILDERS = [
  DnsResponseRecordBuilder,
  HttpResponseRecordBuilder,
  WhoisResponseRecordBuilder,
  FtpControlConversationRecordBuilder,
  FtpResponseRecordBuilder,
  RevisitRecordBuilder,
  HttpRequestRecordBuilder,
  MetadataRecordBuilder,
];
