import { expect } from 'chai';
import { datumOf, valueOf } from '../../src/script/heritrix/stored-values.js';
import { Decimal, Real, wholeOf } from '../../src/script/java/numbers.js';
import { display } from '../../src/script/java/values.js';
import { readCases } from '../support/read-cases.js';
import { temporaryFolder } from '../support/contexts.js';
import { runScript } from './run-script.js';

describe('scripts, against the answers of Groovy 5.0.2 and BeanShell 2.0b6', () => {
  const files = ['languages', 'language-details', 'addresses'].map(
    (name) => new URL(`fixtures/${name}.jsonl`, import.meta.url),
  );
  for (const { given, heritrix } of files.flatMap(readCases)) {
    it(`agree on ${given.language}: ${given.name}`, () => {
      const { printed, error } = runScript(given.source, given.language);
      expect({ printed, thrown: error?.name ?? '' }, error?.message).to.eql(heritrix);
    });
  }
});

describe('java.net.URI', () => {
  const RESOLVED = [
    ['http://a.test/b/c/d?q#f', '../g?y#s', 'http://a.test/b/g?y#s'],
    ['http://a.test/b/c/d?q#f', '#s', 'http://a.test/b/c/d?q#s'],
    ['http://a.test/b/c/d?q#f', '?y', 'http://a.test/b/c/?y'],
    ['http://a.test/b/c/d?q#f', '../../../../g', 'http://a.test/../../g'],
    ['http://a.test/b/c/d?q#f', '/a/../g', 'http://a.test/a/../g'],
    ['http://a.test/b/c/d?q#f', '//h/a', 'http://h/a'],
    ['http://u@a.test:81', 'a//b', 'http://u@a.test:81/a/b'],
    ['mailto:a@b', 'g', 'g'],
    ['b', './a:b', './a:b'],
  ];
  for (const [base, reference, result] of RESOLVED) {
    it(`resolves ${reference} against ${base}`, () => {
      expect(runScript(`rawOut.print new URI('${base}').resolve('${reference}')`).printed).to.equal(result);
    });
  }

  it('normalizes a path', () => {
    const source = "rawOut.print new URI('http://a.test//x/./y/../z/').normalize()";
    expect(runScript(source).printed).to.equal('http://a.test/x/z/');
  });
});

describe('a script outside the subset', () => {
  const REFUSED_AT_LOAD = {
    'class Rule {}': '"class" is not supported',
    'switch (1) { case 1 -> 2 }': '"->" in a switch is not supported',
    '@Grab("a") def x': '"@" is not supported',
    "'ls'.execute()": 'the method execute()',
    'new Socket()': 'new Socket is not supported',
    'java.nio.file.Files.readString(1)': 'Files.readString()',
    'Math.PI': 'Math.PI',
    'import org.apache.commons.httpclient.URI; new URI("a")': 'new org.apache.commons.httpclient.URI',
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

  for (const line of ["'-' / 3", "'a'..'c'", "'1' as BigInteger", "'a' ==~ /\\X/", '({ a, b -> })(1, 2, 3)']) {
    it(`fails with its line when only the values tell, and no catch hides that: ${line}`, () => {
      const { printed, error } = runScript(`try {\n  x = ${line}\n} catch (Throwable e) { rawOut.print 'caught' }`);
      expect(printed).to.equal('');
      expect(error.message).to.match(/^line 2: .*(not |un)supported/);
    });
  }

  it("does not take Groovy's operators for BeanShell", () => {
    expect(runScript('\nrawOut << "a";', 'beanshell').error.message).to.match(/^line 2: PrintWriter << String is not/);
    expect(runScript('\n"a" =~ "a";', 'beanshell').error.message).to.match(/^line 2: "=~" in BeanShell/);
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

  it('are true if they exist, lose their byte order mark, and are no folder to delete', () => {
    const { printed, error } = runScript(`
      def file = new File('${temporaryFolder()}', 'list')
      rawOut.print([file ? 1 : 0, file.createNewFile(), file ? 1 : 0, new File(file.parentFile, 'a/b').mkdir()])
      file.withWriterAppend { it << '\\ufeffa'; it.write(10); it << 'b' }
      rawOut.print([file.readLines() == ['a', 'b'], file.deleteDir(), file.eachLine { line, number -> number }])
      def reader = new BufferedReader(new FileReader(file))
      rawOut.print([reader.readLine().size(), reader.readLine(), reader.readLine()])`);
    expect(printed, error?.message).to.equal('[0, true, 1, false][true, false, 2][2, b, null]');
  });
});

describe('a decimal', () => {
  it('stays short in a running average', () => {
    const { printed, error } = runScript(
      'x = 0; p = 1; 20000.times { x = x * 0.9 + 0.5; p *= 0.1 }; rawOut.print([x.round(3), p == 0, "$x".size() < 110])',
    );
    expect(printed, error?.message).to.equal('[5.000, true, true]');
  });

  for (const text of ["'7' * 20000", "'1e999999999'"]) {
    it(`is not read from ${text}`, () => {
      expect(runScript(`(${text}) as BigDecimal`).error.name).to.equal('java.lang.NumberFormatException');
    });
  }
});

describe('a UURI in Groovy', () => {
  it('is a key by its content, and equals the text on its right', () => {
    const { printed, error } = runScript(`
      def uri = { org.archive.net.UURIFactory.getInstance('http://a.test/') }
      def seen = new HashSet()
      rawOut.print([seen.add(uri()), seen.add(uri()), [(uri()): 1][uri()], uri().contains('a.test')])
      rawOut.print([uri() == 'http://a.test/', 'http://a.test/' == uri(), uri().equals('http://a.test/')])`);
    expect(printed, error?.message).to.equal('[true, false, 1, true][true, false, false]');
  });
});

describe("a number in a URI's data", () => {
  it('keeps all its digits in the queue', () => {
    const numbers = [Decimal.parse('1.10'), wholeOf(20240101120000123n), new Real(2), new Decimal(1n, 1000)];
    const stored = JSON.parse(JSON.stringify(datumOf(numbers)));
    expect(valueOf(stored)).to.eql(numbers);
    expect(display(valueOf(stored))).to.equal('[1.10, 20240101120000123, 2.0, 1E-1000]');
  });

  it('may be a bare fraction from a message', () => expect(valueOf(0.5)).to.eql(new Real(0.5)));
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

  it("reads a map's entry that is named like a method of Groovy", () => {
    expect(run('const map = new java.util.HashMap(); map.max = 5; rawOut.print(map.max)').printed).to.equal('5');
  });

  it("sorts by fractions, and pushes onto Java's arrays", () => {
    const { printed, error } = run(`
      const parts = java.util.regex.Pattern.compile(',').split('a,b');
      parts.push('c');
      rawOut.print(new java.util.ArrayList([0.3, 0.1]).sort((a, b) => a - b) + '' + parts)`);
    expect(printed, error?.message).to.equal('[0.1, 0.3][a, b, c]');
  });

  for (const line of ['let = = 1', 'undefinedName.x', 'rawOut.nonsense()', 'throw new Error("why")']) {
    it(`names the line of ${line}`, () => {
      expect(run(`\n\n${line}`).error.message).to.match(/^line 3: /);
    });
  }
});
