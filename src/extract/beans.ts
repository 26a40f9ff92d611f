import { CssExtractor } from './css-extractor.js';
import { HtmlExtractor } from './html-extractor.js';
import { HttpExtractor } from './http-extractor.js';
import { ImpliedUriExtractor } from './implied-uri-extractor.js';
import { RobotsTxtExtractor } from './robots-txt-extractor.js';
import { ScriptExtractor } from './script-extractor.js';
import { SitemapExtractor } from './sitemap-extractor.js';
import { SwfExtractor } from './swf-extractor.js';

export const extractBeans = [
  CssExtractor,
  HtmlExtractor,
  HttpExtractor,
  ImpliedUriExtractor,
  RobotsTxtExtractor,
  ScriptExtractor,
  SitemapExtractor,
  SwfExtractor,
];
