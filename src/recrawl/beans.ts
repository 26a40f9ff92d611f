import { ContentDigestHistoryLoader } from './content-digest-history-loader.js';
import { ContentDigestHistoryStorer } from './content-digest-history-storer.js';
import { StoredContentDigestHistory } from './content-digest-history.js';
import { FetchHistoryProcessor } from './fetch-history-processor.js';
import { PersistLoadProcessor } from './persist-load-processor.js';
import { PersistLogProcessor } from './persist-log-processor.js';
import { PersistStoreProcessor } from './persist-store-processor.js';
import { WbmPersistLoadProcessor } from './wbm/wbm-persist-load-processor.js';

export const recrawlBeans = [
  ContentDigestHistoryLoader,
  ContentDigestHistoryStorer,
  FetchHistoryProcessor,
  PersistLoadProcessor,
  PersistLogProcessor,
  PersistStoreProcessor,
  StoredContentDigestHistory,
  WbmPersistLoadProcessor,
];
