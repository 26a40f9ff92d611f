import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import type { Answer, EngineClient } from './engine-client.js';

const PROFILE = new URL('../../../profiles/default/crawler-beans.cxml', import.meta.url);
/** The elements whose text must agree too. */
const WORDS =
  /(State|Status|statusDescription|availableActions\/value|\/is[A-Z]\w+|hasApplicationContext|launchCount|className|failure|linesExecuted|rawOutput|beans\/editable)$/;
/** Below these, the elements follow each engine's own classes and threads. */
const OWN = /^(\/beans\/(allNamedCrawlBeans\/value\/children|bean\/properties\/value)|\/job\/threadReport\/\w+)\//;

/** The distinct paths of a document in their order, each with the kind of its text. */
export function shapeOf(xml: string): string[] {
  const [shape, parser] = [new Set<string>(), new SaxesParser()];
  const keys: string[] = [];
  let [path, text] = ['', ''];
  parser.on('opentag', ({ name }) => ([path, text] = [`${path}/${name}`, '']));
  parser.on('text', (piece) => (text += piece));
  parser.on('closetag', () => {
    const value = text.trim();
    const kind =
      value === ''
        ? ''
        : /^-?\d+$/.test(value)
          ? 'integer'
          : /^(-?\d+\.\d+(E-?\d+)?|NaN|Infinity)$/.test(value)
            ? 'real'
            : 'text';
    if (path === '/job/configFiles/value/key' && /^(warcWriter.directory|loggerModule.path)$/.test(value))
      keys.push(value);
    if (!OWN.test(path)) shape.add(`${path} ${WORDS.test(path) ? value : kind}`.trim());
    [path, text] = [path.slice(0, path.lastIndexOf('/')), ''];
  });
  parser.write(xml).close();
  return [...shape, ...keys.sort()];
}

/** Takes a job through every state, and notes how the engine answers on each route. */
export async function walkEngine(client: EngineClient, seed: string): Promise<Record<string, string[]>> {
  const seen: Record<string, string[]> = {};
  const job = '/engine/job/walk';
  const note = async (name, asked: Promise<Answer>) => {
    const { status, headers, text } = await asked;
    const location =
      headers.location && new URL(headers.location, `https://engine${job}`).pathname.replace(/\d{14}/, 'LAUNCH');
    const isModel = status === 200 && /^<\?xml/.test(text) && !text.includes('xmlns');
    seen[name] = [
      [status, location, headers['content-range']?.replace(/\d+$/, 'N')].join(' ').trim(),
      ...(isModel ? shapeOf(text) : []),
    ];
    return text;
  };
  const get = (name, path, headers?) => note(name, client.send('GET', path, headers));
  const act = (name, action, more = {}) => note(`${name}: ${action}`, client.post(job, { action, ...more }));
  const script = (name, text) => note(name, client.post(`${job}/script`, { engine: 'groovy', script: text }));
  const reach = async (text) => {
    for (let tries = 0; !text.test((await client.send('GET', job)).text); tries++) {
      if (tries === 300) throw new Error(`the job never showed ${text}`);
      await sleep(100);
    }
  };
  const look = async (state) => {
    await get(`${state}: engine`, '/engine');
    await get(`${state}: report`, `${job}/report/CrawlSummaryReport`);
    await get(`${state}: bean`, `${job}/beans/fetchHttp.timeoutSeconds`);
    await script(`${state}: script`, 'rawOut.print(job.shortName)');
    return get(`${state}: job`, job);
  };
  const config = readFileSync(PROFILE, 'utf8').replace(
    /^metadata.operatorContactUrl=$/m,
    `$&http://operator.test/\ndisposition.minDelayMs=0\ndisposition.delayFactor=0\ncrawlController.runWhileEmpty=true`,
  );

  await note('no login', client.bare('GET', '/engine'));
  await get('root', '/');
  await get('no jobs', '/engine');
  for (const path of ['', '/script', '/beans', '/report/SeedsReport']) await get(`unknown job${path}`, job + path);
  for (const action of ['rescan', 'gc', 'nonsense', 'exit java process'])
    await note(action, client.post('/engine', { action }));
  await note('add nothing', client.post('/engine', { action: 'add', addpath: '/no/such/folder' }));
  await note('create', client.post('/engine', { action: 'create', createpath: 'walk' }));
  await look('unbuilt');
  await note(
    'put again',
    client.send('PUT', `${job}/jobdir/crawler-beans.cxml`, { 'content-type': 'application/xml' }, '<beans'),
  );
  await act('broken', 'build');
  await act('broken', 'launch');
  await get('broken: job', job);
  await client.send('PUT', `${job}/jobdir/crawler-beans.cxml`, { 'content-type': 'application/xml' }, config);
  await note('put new', client.send('PUT', `${job}/jobdir/notes.txt`, { 'content-type': 'text/plain' }, 'notes'));
  await client.send('PUT', `${job}/jobdir/seeds.txt`, { 'content-type': 'text/plain' }, `${seed}\n`);
  await get('file', `${job}/jobdir/notes.txt`, { accept: '*/*' });
  await get('no file', `${job}/jobdir/none.txt`, { accept: '*/*' });
  await get('folder', `${job}/jobdir/`, { accept: '*/*' });
  await get('jobs folder', '/engine/jobsdir/walk/notes.txt', { accept: '*/*' });
  await note('delete file', client.send('DELETE', `${job}/jobdir/notes.txt`, { accept: '*/*' }));
  for (const action of ['pause', 'unpause', 'checkpoint', 'terminate', 'teardown']) await act('unbuilt', action);
  await act('unbuilt', 'build');
  await look('built');
  await get('script form', `${job}/script`);
  await get('beans', `${job}/beans`);
  await get('whole bean', `${job}/beans/crawlLimiter`);
  await get('no bean', `${job}/beans/nothing`);
  await act('built', 'launch');
  await reach(/Active: PAUSED/);
  await look('paused');
  await note('set', client.post(`${job}/beans`, { beanPath: 'fetchHttp.timeoutSeconds', newVal: '77' }));
  await script('read what was set', 'rawOut.println fetchHttp.timeoutSeconds\nhtmlOut.print "<b>"');
  await script('failing script', 'throw new RuntimeException("no")');
  await act('paused', 'unpause');
  await reach(/Active: EMPTY/);
  await sleep(700);
  const log = /<crawlLogFilePath>(.*?)</.exec(await look('empty'))![1];
  await note('head', client.send('HEAD', `/engine/anypath${log}`, { accept: '*/*' }));
  await get('range', `/engine/anypath${log}`, { accept: '*/*', range: 'bytes=5-14' });
  await get('no report', `${job}/report/NoSuchReport`);
  for (const action of ['launch', 'pause']) await act('empty', action);
  await reach(/Active: PAUSED/);
  for (const action of ['checkpoint', 'terminate']) await act('paused', action);
  await reach(/Finished: /);
  await look('finished');
  for (const action of ['launch', 'teardown']) await act('finished', action);
  await look('torn down');
  await act('torn down', 'build');
  await get('with a checkpoint', job);
  await act('with a checkpoint', 'launch', { checkpoint: 'latest' });
  await reach(/Active: PAUSED/);
  await get('from a checkpoint', job);
  await act('from a checkpoint', 'teardown');
  await note('copy', client.post(job, { copyTo: 'template', asProfile: 'on' }));
  await get('profile', '/engine/job/template');
  await note('launch a profile', client.post('/engine/job/template', { action: 'launch' }));
  return seen;
}
