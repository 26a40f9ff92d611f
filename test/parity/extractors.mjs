// Crawls that compare the optional extractors with Heritrix's. Give the lab extractors-site.mjs as LAB_EXTRA_SITE.
import { after, changing, edits, firstIn } from './config-text.mjs';

const seedsAt = (...sites) => sites.map((site) => `http://${site}.extra.test/`);
const escaped = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function definition(id, className, settings = {}) {
  const asXml = (value) =>
    Array.isArray(value) ? `<list>${value.map(asXml).join('')}</list>` : `<value>${escaped(value)}</value>`;
  const body = Object.entries(settings).map(([name, value]) => `<property name="${name}">${asXml(value)}</property>`);
  const javaPackage = className.includes('Form') ? 'forms' : 'extractor';
  return `<bean id="${id}" class="org.archive.modules.${javaPackage}.${className}">${body.join('')}</bean>`;
}

/** Puts processors, each a class name and its settings, into the fetch chain behind the one with that id. */
function behind(id, ...processors) {
  const references = processors.map((_, at) => `<ref bean="added${at}"/>`).join('');
  return {
    beans: processors.map((processor, at) => definition(`added${at}`, ...processor)).join('\n'),
    edit: after(id, references),
  };
}

const atEnd = (...processors) => behind('extractorSwf', ...processors);

function inPlaceOf(id, className, settings) {
  const stock = new RegExp(`<bean id="${id}"[^]*?</bean>`);
  return { edit: changing(stock, () => definition(id, className, settings)) };
}

const guessing = {
  maximumCandidateLength: 60,
  rejectRelativeIgnoreList: ['ignored.html'],
  rejectRelativeMatchingRegexList: ['.*\\.min'],
  rejectScriptAttributeRegexList: ['.*template.*'],
};

const login = (settings) => ['FormLoginProcessor', { loginUsername: 'reader', loginPassword: 'pä ss*', ...settings }];

const FORM_CREDENTIAL = `
  <bean id="credentialStore" class="org.archive.modules.credential.CredentialStore">
    <property name="credentials"><map><entry key="form">
      <bean class="org.archive.modules.credential.HtmlFormCredential">
        <property name="domain" value="credential.extra.test"/>
        <property name="loginUri" value="http://credential.extra.test/session"/>
        <property name="formItems"><map><entry key="user" value="reader"/><entry key="pass" value="p&#228; ss*"/></map></property>
      </bean>
    </entry></map></property>
  </bean>`;

const FAKE_YT_DLP = `
  const page = process.argv[1];
  const entries = [{ url: page + 'moved.mp4', webpage_url: page + 'watch' }, { url: page + 'second.mp4' }];
  console.log(JSON.stringify(page.endsWith('/') ? { entries, webpage_url: page } : null));`;

function withVideos(settings) {
  const { beans, edit } = atEnd(['ExtractorYoutubeDL', settings]);
  const builders = ['DnsResponse', 'HttpResponse', 'HttpRequest', 'Metadata'].map(
    (kind) => `<bean class="org.archive.modules.warc.${kind}RecordBuilder"/>`,
  );
  const chain = `<property name="chain"><list>${builders.join('')}<ref bean="added0"/></list></property>`;
  return { beans, edit: edits(edit, firstIn('warcWriter', chain)) };
}

export const scenarios = {
  'extractors-data': { seeds: seedsAt('data'), ...atEnd(['ExtractorJson'], ['ExtractorXML'], ['ExtractorUniversal']) },
  'extractors-documents': {
    seeds: seedsAt('documents'),
    // The last one counts the documents that the others leave unread.
    ...atEnd(['ExtractorPDF'], ['ExtractorDOC'], ['ExtractorUniversal']),
  },
  'extractors-pdf-text': { seeds: seedsAt('documents'), ...atEnd(['ExtractorPDFContent']) },
  'extractors-derived': {
    seeds: seedsAt('derived'),
    ...atEnd(
      ['ExtractorURI'],
      ['ExtractorImpliedURI', { regex: '(.*)/thumbs/(.*)', format: '$1/full/$2', removeTriggerUris: true }],
    ),
  },
  'extractors-digests': {
    seeds: seedsAt('trap', 'digest'),
    ...behind('extractorHttp', ['HTTPContentDigest', { stripRegex: '\\d+' }], ['TrapSuppressExtractor']),
  },
  'extractors-aggressive': { seeds: seedsAt('scripts'), ...inPlaceOf('extractorHtml', 'AggressiveExtractorHTML') },
  'extractors-jericho': { seeds: seedsAt('jericho'), ...inPlaceOf('extractorHtml', 'JerichoExtractorHTML') },
  'extractors-configurable': {
    seeds: seedsAt('scripts'),
    ...inPlaceOf('extractorJs', 'ConfigurableExtractorJS', guessing),
  },
  'extractors-knowledgeable': { seeds: seedsAt('scripts'), ...inPlaceOf('extractorJs', 'KnowledgableExtractorJS') },
  'extractors-login': { seeds: seedsAt('login'), ...atEnd(['ExtractorHTMLForms'], login()) },
  'extractors-login-multipart': {
    seeds: seedsAt('multipart'),
    ...atEnd(['ExtractorHTMLForms', { extractAllForms: true }], login({ applicableSurtPrefix: 'http://(test,extra,' })),
    // The boundary is random, and so is its length in Heritrix.
    loose: /^(record )?request .*session (Content-Length:|Content-Type: multipart|--)/,
  },
  'extractors-login-deferred': {
    seeds: seedsAt('away'),
    ...atEnd(['ExtractorHTMLForms'], login()),
  },
  'extractors-credential': { seeds: ['http://credential.extra.test/session'], beans: FORM_CREDENTIAL },
  'extractors-video': {
    seeds: seedsAt('video'),
    set: { 'loggerModule.logExtraInfo': true },
    ...withVideos({ processArguments: ['node', '-e', FAKE_YT_DLP] }),
  },
};
