// Puts questions to released Heritrix's own classes. It reads one JSON question a line, and writes one answer a line.
import java.io.*;
import java.nio.charset.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.logging.LogManager;
import java.util.regex.*;
import org.archive.modules.*;
import org.archive.modules.canonicalize.RulesCanonicalizationPolicy;
import org.archive.modules.extractor.*;
import org.archive.modules.net.*;
import org.archive.net.*;
import org.archive.util.*;
import org.json.*;
import org.springframework.beans.BeanWrapperImpl;

public class Oracle {
  static final RulesCanonicalizationPolicy CANONICAL = new RulesCanonicalizationPolicy();
  static File scratch;

  public static void main(String[] args) throws Exception {
    LogManager.getLogManager().reset();
    scratch = new File(args[2] + ".scratch");
    try (BufferedReader in = Files.newBufferedReader(Path.of(args[1])); Writer out = Files.newBufferedWriter(Path.of(args[2]))) {
      for (String line; (line = in.readLine()) != null; ) {
        JSONObject question = new JSONObject(line);
        Object answer = switch (args[0]) {
          case "uri" -> uri(question);
          case "robots" -> robots(question);
          case "pattern" -> pattern(question);
          default -> document(question);
        };
        // Escapes keep half a surrogate pair intact.
        for (char c : answer.toString().toCharArray()) out.write(c < 127 ? String.valueOf(c) : "\\u" + Integer.toHexString(0x10000 | c).substring(1));
        out.write('\n');
      }
    }
  }

  static JSONObject uri(JSONObject question) throws Exception {
    JSONObject answer = new JSONObject();
    String text = question.getString("text");
    if (question.optBoolean("wantsPrefix")) answer.put("prefix", SurtPrefixSet.prefixFromPlainForceHttp(text));
    UURI uri;
    try {
      uri = question.has("base") ? UURIFactory.getInstance(UURIFactory.getInstance(question.getString("base")), text) : UURIFactory.getInstance(text);
    } catch (IOException | RuntimeException refusal) {
      return answer.put("error", String.valueOf(refusal.getMessage())).put("isCrash", refusal instanceof RuntimeException);
    }
    return answer
        .put("href", uri.toString()).put("scheme", uri.getScheme())
        .put("authority", orNull(uri::getEscapedAuthority)).put("authorityMinusUserinfo", orNull(uri::getAuthorityMinusUserinfo))
        .put("userinfo", orNull(uri::getEscapedUserinfo)).put("host", orNull(uri::getHost))
        .put("referencedHost", orNull(uri::getReferencedHost)).put("port", uri.getPort() < 0 ? null : (Object) uri.getPort())
        .put("path", orNull(uri::getEscapedPath)).put("query", orNull(uri::getEscapedQuery))
        .put("pathQuery", orNull(uri::getEscapedPathQuery)).put("decodedPath", orNull(uri::getPath))
        .put("surt", orNull(uri::getSurtForm)).put("canonical", CANONICAL.canonicalize(uri.toString()));
  }

  static JSONArray pattern(JSONObject question) {
    JSONArray answer = new JSONArray();
    Pattern pattern;
    try {
      pattern = Pattern.compile(question.getString("pattern"));
    } catch (PatternSyntaxException refusal) {
      return answer;
    }
    for (Object text : question.getJSONArray("texts")) {
      JSONArray row = new JSONArray().put(pattern.matcher((String) text).matches());
      Matcher matcher = pattern.matcher((String) text);
      if (matcher.find()) {
        row.put(matcher.start());
        for (int group = 0; group <= matcher.groupCount(); group++) row.put(matcher.group(group) == null ? JSONObject.NULL : matcher.group(group));
      }
      answer.put(row);
    }
    return answer;
  }

  static Object orNull(Callable<String> part) {
    try {
      return part.call();
    } catch (Exception unreadable) {
      return null;
    }
  }

  static JSONArray robots(JSONObject question) throws Exception {
    Robotstxt robots = new Robotstxt(new StringReader(question.getString("text")));
    JSONArray answer = new JSONArray();
    for (Object agent : question.getJSONArray("agents")) {
      RobotsDirectives rules = robots.getDirectivesFor((String) agent);
      StringBuilder verdicts = new StringBuilder(robots.getDirectivesFor((String) agent, false) == null ? "-" : "N");
      for (Object path : question.getJSONArray("paths")) verdicts.append(rules.allows((String) path) ? '1' : '0');
      answer.put(verdicts + " " + (long) (rules.getCrawlDelay() * 1000));
    }
    return answer;
  }

  static JSONObject document(JSONObject given) throws Exception {
    List<String> errors = new ArrayList<>();
    List<Extractor> chain = extractors(given.optJSONObject("settings", new JSONObject()), errors);
    CrawlURI page = fetched(given);
    String thrown = "";
    try {
      for (Extractor extractor : chain) extractor.process(page);
    } catch (RuntimeException failure) {
      thrown = failure.getClass().getName();
    }
    page.getRecorder().endReplays();
    page.getRecorder().cleanup();
    JSONArray links = new JSONArray();
    for (CrawlURI link : page.getOutLinks()) {
      List<String> words = new ArrayList<>(List.of(link.getURI(), link.getPathFromSeed(), String.valueOf(link.getViaContext())));
      words.addAll(link.getAnnotations());
      links.put(String.join(" ", words));
    }
    List<String> counts = chain.stream().map(e -> e.report().replaceAll("(?s).* (\\d+) links from (\\d+) .*", "$1/$2")).toList();
    return new JSONObject()
        .put("links", links).put("errors", errors).put("annotations", page.getAnnotations())
        .put("failures", page.getNonFatalFailures().stream().map(failure -> failure.getClass().getName()).toList())
        .put("counts", String.join(" ", counts)).put("thrown", thrown);
  }

  static CrawlURI fetched(JSONObject given) throws Exception {
    UURI via = given.has("via") ? UURIFactory.getInstance(given.getString("via")) : null;
    CrawlURI page = new CrawlURI(UURIFactory.getInstance(given.optString("url", "http://a.test/d/p")), given.optString("hopPath"), via, null);
    byte[] body = given.has("base64") ? Base64.getDecoder().decode(given.getString("base64")) : given.optString("body").getBytes(StandardCharsets.UTF_8);
    // Text beyond half of the buffer would go to a file, and a surrogate pair on that border would be spoilt.
    Recorder recorder = new Recorder(scratch, 16, 4 * body.length + 16);
    try (InputStream recorded = recorder.inputWrap(new ByteArrayInputStream(body))) {
      recorder.markContentBegin();
      recorded.readAllBytes();
    }
    recorder.setCharset(Charset.forName(given.optString("charset", "UTF-8")));
    page.setRecorder(recorder);
    page.setContentSize(body.length);
    page.setFetchType(CrawlURI.FetchType.HTTP_GET);
    page.setFetchStatus(given.optInt("status", 200));
    page.setContentType(given.optString("type", "text/html"));
    page.setPrerequisite(given.optBoolean("isPrerequisite"));
    if (given.optBoolean("isSitemap")) page.getAnnotations().add("isSitemap");
    JSONObject headers = given.optJSONObject("headers", new JSONObject());
    for (String name : headers.keySet()) page.putHttpResponseHeader(name, headers.getString(name));
    return page;
  }

  /** Those of the stock profile, in its order. */
  static List<Extractor> extractors(JSONObject settings, List<String> errors) {
    CrawlMetadata metadata = configured(new CrawlMetadata(), settings, "metadata");
    metadata.afterPropertiesSet();
    ExtractorJS script = configured(new ExtractorJS(), settings, "script");
    ExtractorHTML html = configured(new ExtractorHTML(), settings, "html");
    html.setMetadata(metadata);
    html.setExtractorJS(script);
    html.afterPropertiesSet();
    ExtractorSWF flash = new ExtractorSWF();
    flash.setExtractorJS(script);
    List<Extractor> chain = List.of(
        configured(new ExtractorHTTP(), settings, "http"), new ExtractorRobotsTxt(),
        configured(new ExtractorSitemap(), settings, "sitemap"), html, new ExtractorCSS(), script, flash);
    JSONObject limits = settings.optJSONObject("frontier", new JSONObject());
    for (Extractor extractor : chain) {
      extractor.setLoggerModule((refusal, source, link) -> errors.add(link.toString()));
      extractor.setExtractorParameters(new ExtractorParameters() {
        public int getMaxOutlinks() { return limits.optInt("maxOutlinks", 6000); }
        public boolean getExtractIndependently() { return limits.optBoolean("extractIndependently"); }
        public boolean getExtract404s() { return limits.optBoolean("extract404s", true); }
      });
    }
    return chain;
  }

  static <T> T configured(T bean, JSONObject settings, String name) {
    if (settings.has(name)) new BeanWrapperImpl(bean).setPropertyValues(settings.getJSONObject(name).toMap());
    return bean;
  }
}
