import { expect } from 'chai';
import { reply, stoppedClock, trackedCrawl } from './tracked-crawl.js';

const LOG = 'logs/progress-statistics.log';
const withoutMemory = (line) => line.slice(0, 113) + line.slice(140);
const tick = ({ main }, milliseconds) => main.timers.find((timer) => timer.milliseconds === milliseconds).task();

describe('StatisticsTracker', () => {
  const clock = stoppedClock();

  it('logs the course of a crawl, without counting a pause', async () => {
    const crawl = trackedCrawl();
    crawl.enter('PREPARING', 'Preparing');
    crawl.enter('RUNNING', 'Running');
    crawl.finish(reply('http://a.test/', { visit: { contentSize: 10_240 } }));
    clock.now += 2000;
    crawl.enter('PAUSING', 'Pausing - Waiting for threads to finish');
    crawl.enter('PAUSED', 'Paused');
    clock.now += 5000;
    crawl.enter('RUNNING', 'Running');
    clock.now += 1000;
    crawl.enter('STOPPING', 'Finished');
    crawl.enter('EMPTY', 'Running');
    await crawl.statistics.stopOnMain();
    tick(crawl, 20_000);
    crawl.enter('FINISHED', 'Finished');
    const [legend, ...lines] = crawl.lines(LOG);
    expect(legend).to.equal(
      '           timestamp  discovered      queued   downloaded       doc/s(avg)  KB/s(avg)   dl-failures   busy-thread   mem-use-KB  heap-size-KB   congestion   max-depth   avg-depth',
    );
    expect(lines.map(withoutMemory)).to.eql([
      '2020-01-01T00:00:00Z           0           0            0           0(NaN)       0(0)             0             0            0          -1           0',
      '2020-01-01T00:00:00Z CRAWL RUNNING - Preparing',
      '2020-01-01T00:00:00Z CRAWL RUNNING - Running',
      '2020-01-01T00:00:02Z CRAWL WAITING - Pausing - Waiting for threads to finish',
      '2020-01-01T00:00:02Z           0           0            1         0.5(0.5)       5(4)             0             0            0          -1           0',
      '2020-01-01T00:00:02Z CRAWL PAUSED - Paused',
      '2020-01-01T00:00:07Z CRAWL RUNNING - Running',
      '2020-01-01T00:00:08Z CRAWL ENDING - Finished',
      '2020-01-01T00:00:08Z CRAWL EMPTY - Running',
      '2020-01-01T00:00:08Z           0           0            1          0(0.33)       0(3)             0             0            0          -1           0',
      '2020-01-01T00:00:08Z CRAWL ENDED - Finished',
    ]);
  });

  it('logs every intervalSeconds, and keeps wide rates apart', () => {
    const crawl = trackedCrawl({ tracker: { intervalSeconds: 7 } });
    crawl.enter('PREPARING', 'Preparing');
    crawl.finish(reply('http://a.test/', { visit: { contentSize: 1e9 } }));
    crawl.frontier.counts.succeeded = 20_000;
    clock.now += 7000;
    tick(crawl, 7000);
    const columns = crawl.lines(LOG).at(-1).split(/ +/);
    expect(columns).to.have.length(13);
    expect(columns.slice(3, 6)).to.eql(['20000', '2,857.14(2,857.14)', '139508(139489)']);
  });

  it('keeps keepSnapshotsCount snapshots', () => {
    const crawl = trackedCrawl({ tracker: { keepSnapshotsCount: 2 } });
    for (crawl.frontier.counts.queued of [1, 2, 3]) tick(crawl, 20_000);
    expect(crawl.statistics.snapshots.map(({ queued }) => queued)).to.eql([3, 2]);
  });

  it('opens a new log with the legend when it starts from a checkpoint', () => {
    const first = trackedCrawl();
    first.enter('PREPARING', 'Preparing');
    first.main.state.stage();
    const second = trackedCrawl({ store: first.main.state.store, resumed: true });
    second.enter('PREPARING', 'Preparing');
    expect(second.lines(LOG)[0]).to.equal(first.lines(LOG)[0]);
  });

  it('continues after a crash, without the time spent dead', async () => {
    const first = trackedCrawl();
    first.enter('PREPARING', 'Preparing');
    first.addSeed('http://b.test/');
    first.loggerModule.alert('WARNING', 'x');
    clock.now += 3000;
    first.finish(reply('http://a.test/', { sourceTag: 's' }));
    first.main.state.stage();

    clock.now += 60_000;
    const second = trackedCrawl({ store: first.main.state.store, folder: first.folder, resumed: true });
    second.enter('PREPARING', 'Preparing');
    clock.now += 1000;
    second.finish(reply('http://a.test/2', { sourceTag: 's' }));

    expect(second.statistics.elapsedMs).to.equal(4000);
    expect(second.statistics.crawled).to.include({ successes: 2, totalBytes: 200 });
    expect(second.loggerModule.alertCount).to.equal(1);
    expect(second.lines('logs/crawl.log')).to.have.length(2);
    expect(second.read(LOG).match(/timestamp/g)).to.have.length(1);
    expect(await second.report('MimetypesReport')).to.include('2 200 text/html');
    expect(await second.report('ResponseCodeReport')).to.include('2 200');
    expect(await second.report('SourceTagsReport')).to.include('s a.test 2');
    expect(await second.report('SeedsReport')).to.include('0 NOTCRAWLED http://b.test/');
  });
});

describe('CrawlLimitEnforcer', () => {
  const clock = stoppedClock();
  const DATA = 'Finished - Maximum amount of data limit hit';
  const DOCUMENTS = 'Finished - Maximum number of documents limit hit';

  for (const [name, limit, lastUri, status] of [
    ['maxBytesDownload', 200, 2, DATA],
    ['maxDocumentsDownload', 2, 2, DOCUMENTS],
    ['maxNovelBytes', 200, 3, DATA],
    ['maxNovelUrls', 2, 3, DOCUMENTS],
    ['maxWarcNovelBytes', 180, 4, DATA],
    ['maxWarcNovelUrls', 2, 4, DOCUMENTS],
  ]) {
    it(`stops at ${name}`, () => {
      const crawl = trackedCrawl({ limits: { [name]: limit } });
      const written = { warcNovelRecords: 1, warcNovelBytes: 90 };
      crawl.finish(reply('http://a.test/', { status: -2 }), 'failed');
      for (const visit of [written, { revisit: { kind: 'identicalDigest' } }, {}, written].slice(0, lastUri)) {
        expect(crawl.main.control.stoppedWith).to.equal(undefined);
        crawl.finish(reply('http://a.test/', { visit }));
      }
      expect(crawl.main.control.stoppedWith).to.equal(status);
    });
  }

  it('stops at maxTimeSeconds, even while no URI finishes', () => {
    const crawl = trackedCrawl({ limits: { maxTimeSeconds: 2 } });
    crawl.enter('RUNNING', 'Running');
    const outcomes = [1999, 1].map((step) => {
      clock.now += step;
      tick(crawl, 1000);
      return crawl.main.control.stoppedWith;
    });
    expect(outcomes).to.eql([undefined, 'Finished - Timelimit hit']);
  });

  it('leaves the reason of a crawl that is already ending', () => {
    const crawl = trackedCrawl({ limits: { maxDocumentsDownload: 1 } });
    crawl.enter('STOPPING', 'Finished - Ended by operator');
    crawl.finish(reply('http://a.test/'));
    expect(crawl.main.control.stoppedWith).to.equal(undefined);
  });
});
