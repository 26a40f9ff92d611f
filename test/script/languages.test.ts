import { expect } from 'chai';
import { readCases } from '../support/read-cases.js';
import { temporaryFolder } from '../support/contexts.js';
import { runScript } from './run-script.js';

describe('scripts, against the answers of Groovy 5.0.2 and BeanShell 2.0b6', () => {
  for (const { given, heritrix } of readCases(new URL('fixtures/languages.jsonl', import.meta.url))) {
    it(`agree on ${given.language}: ${given.name}`, () => {
      const { printed, error } = runScript(given.source, given.language);
      expect({ printed, thrown: error?.name ?? '' }, error?.message).to.eql(heritrix);
    });
  }
});

describe('a script outside the subset', () => {
  const REFUSED_AT_LOAD = {
    'class Rule {}': '"class" is not supported',
    'switch (1) { case 1: break }': '"switch" is not supported',
    '[1]*.toString()': 'use collect',
    '1 & 2': '"&" is not supported',
    "'abc'[0..1]": 'a range as an index',
    "'ls'.execute()": 'the method execute()',
    'new Date()': 'new Date is not supported',
    'java.nio.file.Files.readString(1)': 'Files.readString()',
    'Math.PI': 'Math.PI',
    'Runtime.getRuntime()': 'the name Runtime',
    'evaluate("1")': 'there is no function evaluate()',
    'import com.sleepycat.je.DatabaseEntry': 'frontier.queuedURIs(',
    'job.crawlController.frontier.pendingUris.pendingUrisDB.openCursor(null, null)': 'frontier.queuedURIs(',
    '"open': 'never closed',
    "'\\d'": 'not an escape',
  };
  for (const [line, reason] of Object.entries(REFUSED_AT_LOAD)) {
    it(`is refused before it starts: ${line}`, () => {
      const { printed, error } = runScript(`rawOut.print 'started'\n\n${line}\n`);
      expect(printed).to.equal('');
      expect(error.message)
        .to.match(/^line 3: /)
        .and.include(reason);
    });
  }

  it('fails with its line when only the values tell, and no catch hides that', () => {
    const { printed, error } = runScript("try {\n  '-' * 3\n} catch (Throwable e) { rawOut.print 'caught' }");
    expect(printed).to.equal('');
    expect(error.message).to.match(/^line 2: .* is not supported in scripts/);
  });

  it("does not take Groovy's operators for BeanShell", () => {
    expect(runScript('\nrawOut << "a";', 'beanshell').error.message).to.match(/^line 2: "<<" in BeanShell/);
  });

  it('ends endless recursion with an error', () => {
    expect(runScript('def f() { f() }\nf()').error.name).to.equal('java.lang.StackOverflowError');
  });
});

describe('files in scripts', () => {
  it('are written, read, listed and deleted', () => {
    const { printed, error } = runScript(`
      def top = new File('${temporaryFolder()}', 'top')
      new File(top, 'inner').mkdirs()
      new File(top, 'inner/notes').text = 'one\\n'
      new File(top, 'inner/notes') << 'two\\n'
      def clear
      clear = { folder ->
        folder.eachDir(clear)
        folder.eachFile { rawOut.println([it.name, it.isFile() ? it.readLines() : null, it.delete()]) }
      }
      clear(top)
      rawOut.println top.list().size()`);
    expect(printed, error?.message).to.equal('[notes, [one, two], true]\n[inner, null, true]\n0\n');
  });
});

describe('JavaScript', () => {
  const run = (source) => runScript(source, 'javascript');

  it("reaches Java's classes and collections by their own names", () => {
    const { printed, error } = run(`
      const uri = org.archive.net.UURIFactory.getInstance('http://Example.org/a');
      const list = new (Java.type('java.util.ArrayList'))();
      list.add(uri.host);
      list.add(uri.getPath());
      rawOut.println([...list].map((each) => each.toUpperCase()).join() + list.size() + uri);
      rawOut.println('abc'.matches('a.c'));`);
    expect(printed, error?.message).to.equal('EXAMPLE.ORG,/A2http://example.org/a\ntrue\n');
  });

  for (const line of ['let = = 1', 'undefinedName.x', 'rawOut.nonsense()', 'throw new Error("why")']) {
    it(`names the line of ${line}`, () => {
      expect(run(`\n\n${line}`).error.message).to.match(/^line 3: /);
    });
  }
});
