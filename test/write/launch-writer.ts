import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { configure } from '../../src/container/index.js';
import { CrawlMetadata } from '../../src/crawl/index.js';
import { WarcWriterChainProcessor } from '../../src/write/warc-writer-chain-processor.js';
import { applyEffects, mainContext, temporaryFolder, workerContext } from '../support/contexts.js';
import { recordsIn } from '../warc/independent-reader.js';

/** A started writer with a folder of its own. */
export function launchWriter(settings = {}, Writer = WarcWriterChainProcessor, main = mainContext()) {
  const { directory = temporaryFolder() } = settings;
  const writer = configure(new Writer(), { metadataProvider: new CrawlMetadata(), directory, ...settings });
  writer.startOnMain(main);
  writer.startOnWorker(workerContext());
  const files = (folder = 'warcs') => readdirSync(join(directory, folder)).sort();
  return {
    writer,
    directory,
    files,
    async write(uri) {
      const step = await writer.process(uri);
      applyEffects(uri);
      return step;
    },
    /** Of all files, warcinfo included. */
    async records() {
      return (await Promise.all(files().map((name) => recordsIn(join(directory, 'warcs', name))))).flat();
    },
  };
}
