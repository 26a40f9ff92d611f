// Our side of each question in Oracle.java, in the form of its answers. Documents are in ../extract/run-case.ts.
import { NO_OVERLAY } from '../../src/container/index.js';
import { RobotsTxt } from '../../src/crawl/index.js';
import { JavaPattern, JavaPatternError } from '../../src/java/index.js';
import { CanonicalizationPolicy } from '../../src/scope/canonical/canonicalization-policy.js';
import { Uri, UriError } from '../../src/uri/index.js';

const URI_FIELDS =
  'href scheme authority authorityMinusUserinfo userinfo host referencedHost port path query pathQuery decodedPath surt'.split(
    ' ',
  );
const policy = new CanonicalizationPolicy();

/** The parts that are set, in a fixed order. */
export const partsOf = (uri) =>
  Object.fromEntries(
    URI_FIELDS.map((field) => [field, uri[field]]).filter(([, value]) => ![undefined, '', -1].includes(value)),
  );

export function uriAnswer({ base, text }) {
  try {
    const uri = base === undefined ? Uri.parse(text) : Uri.resolve(Uri.parse(base), text);
    return { ...partsOf(uri), canonical: policy.canonicalize(uri, NO_OVERLAY) };
  } catch (error) {
    if (!(error instanceof UriError)) throw error;
    return { error: error.message };
  }
}

export function robotsAnswer({ text, agents, paths }) {
  const robots = RobotsTxt.parse(text);
  return agents.map((agent) => {
    const group = robots.groupFor(agent);
    const verdicts = paths.map((path) => Number(group.allows(path))).join('');
    return `${robots.groupNaming(agent) ? 'N' : '-'}${verdicts} ${Math.trunc(Math.fround(group.crawlDelay * 1000))}`;
  });
}

export function patternAnswer({ pattern, texts }) {
  try {
    const compiled = JavaPattern.compile(pattern);
    return texts.map((text) => {
      const match = compiled.exec(text);
      return [compiled.matches(text), ...(match ? [match.index, ...match.map((group) => group ?? null)] : [])];
    });
  } catch (error) {
    if (!(error instanceof JavaPatternError)) throw error;
    return [];
  }
}
