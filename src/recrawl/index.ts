export { recrawlBeans } from './beans.js';
export { ContentDigestHistory } from './content-digest-history.js';
