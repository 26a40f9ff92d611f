// Scenarios for the scripted beans and for action scripts. LAB_EXTRA_SITE must name script-site.mjs.
import { changing } from './config-text.mjs';

const seeds = ['http://scripts.extra.test/'];

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const value = (name, text) => `<property name="${name}"><value>${escaped(text)}</value></property>`;
const bean = (name, ...properties) => `<bean class="org.archive.modules.${name}">${properties.join('')}</bean>`;
const source = (engine, text) =>
  value('engineName', engine) +
  `<property name="scriptSource"><bean class="org.archive.spring.ConfigString">${value('value', text)}</bean></property>`;
const processor = (engine, text) => bean('ScriptedProcessor', source(engine, text));
const rule = (engine, text) => bean('deciderules.ScriptedDecideRule', source(engine, text));
const expression = (text) =>
  bean('deciderules.ExpressionDecideRule', value('decision', 'REJECT'), value('groovyExpression', text));

const after = (anchor, beans) => changing(anchor, (found) => found + beans.join(''));
const withProcessors = (...beans) => after(/<ref bean="extractorSwf"\s*\/>/, beans);
const withRules = (...beans) => after(/<bean class="[\w.]+TooManyPathSegmentsDecideRule">[^]*?<\/bean>/, beans);

function extractor(uriRegex, regexes, template) {
  const entries = Object.entries(regexes).map(([name, regex]) => `<entry key="${name}" value="${escaped(regex)}"/>`);
  const map = `<property name="contentRegexes"><map>${entries.join('')}</map></property>`;
  return bean('extractor.ExtractorMultipleRegex', value('uriRegex', uriRegex), map, value('template', template));
}

/** Drops a script into the action folder during the visit to a page, and holds that visit until the script is done. */
const dropping = (path, name) =>
  processor(
    'groovy',
    `
  def process(curi) {
    if (curi.UURI.path != '${path}' || curi.fetchStatus != 200) return
    def folder = appCtx.getBean('actionDirectory').actionDir.file
    new File(folder.parentFile, '${name}').renameTo(new File(folder, '${name}'))
    while (new File(folder, '${name}').exists()) Thread.sleep(50)
  }`,
  );

export const scenarios = {
  'script-processors': {
    seeds,
    set: { 'loggerModule.logExtraInfo': true },
    edit: withProcessors(
      processor(
        'groovy',
        String.raw`
        import org.archive.modules.extractor.*
        void process(curi) {
          if (!curi.is2XXSuccess()) return
          def title = curi.recorder.contentReplayCharSequence =~ /<title>(.*?)<\/title>/
          if (title) curi.addExtraInfo('title', title[0][1])
          curi.annotations << "shelf:" + curi.getHttpResponseHeader('x-shelf').tokenize()[-1]
          curi.annotations.add([curi.contentLength / 8, curi.hopCount, curi.UURI.name ?: 'none', curi.outLinks.size()].join('/'))
          curi.outLinks.removeAll { it.URI.endsWith('.pdf') }
          if (curi.seed) curi.outLinks << curi.createCrawlURI('/made', LinkContext.INFERRED_MISC, Hop.INFERRED)
        }`,
      ),
      processor(
        'beanshell',
        String.raw`
        import org.archive.modules.CrawlURI;
        process(CrawlURI curi) {
          if (!curi.isHttpTransaction()) return;
          int removed = 0;
          for (Iterator it = curi.getOutLinks().iterator(); it.hasNext();) {
            CrawlURI link = (CrawlURI) it.next();
            if (link.toString().matches(".*trap-\\d\\d")) { it.remove(); removed++; }
          }
          curi.getAnnotations().add("removed:" + removed + ":" + curi.getContentLength() / 8 + ":" + curi.getViaContext() + ":" + curi.getUURI().getEscapedQuery());
        }`,
      ),
    ),
  },
  'script-rules': {
    seeds,
    edit: withRules(
      rule(
        'groovy',
        String.raw`
        import static org.archive.modules.deciderules.DecideResult.*
        blocked = ['pdf', 'zip']
        def decisionFor(curi) {
          if (curi.UURI.host?.startsWith('other.')) return ACCEPT
          curi.URI.tokenize('.').last() in blocked ? REJECT : NONE
        }`,
      ),
      rule(
        'beanshell',
        String.raw`
        import org.archive.modules.deciderules.DecideResult;
        import java.util.regex.*;
        Pattern trap = Pattern.compile("TRAP-(\\d+)", Pattern.CASE_INSENSITIVE);
        decisionFor(curi) {
          Matcher found = trap.matcher(curi.getURI());
          if (found.find() && Integer.parseInt(found.group(1)) > curi.getLinkHopCount()) return DecideResult.REJECT;
          return DecideResult.NONE;
        }`,
      ),
    ),
  },
  'script-expressions': {
    seeds,
    edit: withRules(
      expression(String.raw`curi.via != null && curi ==~ "^https?://[^/]+/deep/trap-\\d"`),
      expression('curi.getPathFromSeed().length() >= 2 && curi.UURI.query == "q=a b"'),
      expression('curi.URI =~ /pdf/'),
    ),
  },
  'script-multiple-regex': {
    seeds,
    edit: withProcessors(
      extractor(
        'http://([^.]+)[^/]*/',
        { id: 'id=(\\d+)', tag: 'tag="(.*?)"' },
        "/made/${uriRegex[1]}/${id[1].toInteger() + 1}?t=${java.net.URLEncoder.encode('{' + tag[1] + '}', 'UTF-8')}",
      ),
      extractor('.*/top/(g)?(.*)', { id: 'id=(\\d+)' }, '/also/${uriRegex[1]}-${id[-1]}'),
    ),
  },
  // The names in actions-done/ begin with the time, so those eight facts always differ.
  'script-actions': {
    seeds,
    set: { 'actionDirectory.initialDelaySeconds': 0, 'actionDirectory.delaySeconds': 1 },
    files: {
      'block.groovy': String.raw`
        import org.archive.modules.deciderules.*
        def rules = appCtx.getBean('scope').rules
        rules.find { it instanceof MatchesListRegexDecideRule && it.decision == DecideResult.REJECT }.regexList.add(~/.*trap-\d\d/)
        rules.find { it.class.simpleName == 'SurtPrefixedDecideRule' }.surtPrefixes.considerAsAddDirective('other.extra.test')
        sheetOverlaysManager.putSheetOverlay('polite', 'metadata.operatorFrom', 'desk@example.org')
        sheetOverlaysManager.addSurtAssociation('http://(test,extra,other,', 'polite')
        fetchHttp.sendReferer = false
        rawOut.println sheetOverlaysManager.sheetsByName.keySet()`,
      'fail.groovy': 'rawOut.println undefined',
    },
    edit: withProcessors(dropping('/', 'block.groovy'), dropping('/gate', 'fail.groovy')),
  },
};
