import type { Command } from 'commander';
import { uriArgument } from './dry-job.js';
import { withJobFlags } from './job-options.js';
import type { ScrapeFlags } from './scraping/scrape.js';

export function addScrapeCommand(program: Command): void {
  withJobFlags(program.command('scrape'))
    .description('try a theme on one page and print its result file, or run themes over WARCs')
    .argument('<source...>', 'a URL, a saved page, or WARC files and folders')
    .requiredOption('--theme <path>', "a job, or a folder or file of DataScraper's rule files")
    .option('--name <theme>', 'the theme to use, where there are several')
    .option('--url <url>', 'the address of a saved page; or the one page to take from WARCs', uriArgument)
    .option('--encoding <name>', 'for pages that declare none and are not UTF-8')
    .option('--out <folder>', "write result files into that folder's subfolder for the theme")
    .action(async (sources: string[], flags: ScrapeFlags) => {
      await (await import('./scraping/scrape.js')).scrape(sources, flags);
    });
}
