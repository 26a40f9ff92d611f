import { Bucket } from './beans/bucket.js';
import { Clue } from './beans/clue.js';
import { DeclaredTheme } from './beans/declared-theme.js';
import { RuleFilesTheme } from './beans/rule-files-theme.js';
import { ScraperProcessor } from './beans/scraper-processor.js';

export const datascraperBeans = [ScraperProcessor, DeclaredTheme, RuleFilesTheme, Bucket, Clue];
