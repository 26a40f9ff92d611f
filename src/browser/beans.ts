import { ExtractLinksBehavior, ScrollDownBehavior } from './behaviors.js';
import { BrowserProcessor } from './browser-processor.js';

export const browserBeans = [BrowserProcessor, ExtractLinksBehavior, ScrollDownBehavior];
