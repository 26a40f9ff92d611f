import { AggressiveHtmlExtractor } from './aggressive-html-extractor.js';
import { ConfigurableScriptExtractor } from './configurable-script-extractor.js';
import { CssExtractor } from './css-extractor.js';
import { DocExtractor } from './doc-extractor.js';
import { FormLoginProcessor } from './form-login-processor.js';
import { HtmlExtractor } from './html-extractor.js';
import { HtmlFormsExtractor } from './html-forms-extractor.js';
import { HttpContentDigest } from './http-content-digest.js';
import { HttpExtractor } from './http-extractor.js';
import { ImpliedUriExtractor } from './implied-uri-extractor.js';
import { JerichoHtmlExtractor } from './jericho-html-extractor.js';
import { JsonExtractor } from './json-extractor.js';
import { KnowledgeableScriptExtractor } from './knowledgeable-script-extractor.js';
import { PdfContentExtractor } from './pdf-content-extractor.js';
import { PdfExtractor } from './pdf-extractor.js';
import { QueryUriExtractor } from './query-uri-extractor.js';
import { RobotsTxtExtractor } from './robots-txt-extractor.js';
import { ScriptExtractor } from './script-extractor.js';
import { SitemapExtractor } from './sitemap-extractor.js';
import { SwfExtractor } from './swf-extractor.js';
import { TrapSuppressExtractor } from './trap-suppress-extractor.js';
import { UniversalExtractor } from './universal-extractor.js';
import { XmlExtractor } from './xml-extractor.js';
import { YoutubeDlExtractor } from './youtube-dl-extractor.js';

export const extractBeans = [
  AggressiveHtmlExtractor,
  ConfigurableScriptExtractor,
  CssExtractor,
  DocExtractor,
  FormLoginProcessor,
  HtmlExtractor,
  HtmlFormsExtractor,
  HttpContentDigest,
  HttpExtractor,
  ImpliedUriExtractor,
  JerichoHtmlExtractor,
  JsonExtractor,
  KnowledgeableScriptExtractor,
  PdfContentExtractor,
  PdfExtractor,
  QueryUriExtractor,
  RobotsTxtExtractor,
  ScriptExtractor,
  SitemapExtractor,
  SwfExtractor,
  TrapSuppressExtractor,
  UniversalExtractor,
  XmlExtractor,
  YoutubeDlExtractor,
];
