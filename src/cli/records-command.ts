import { Option, type Command } from 'commander';
import type { RecordsFlags } from './scraping/export-records.js';

export function addRecordsCommand(program: Command): void {
  program
    .command('records')
    .description('print the records of DataScraper result files, or write a table for each bucket')
    .argument('<folder...>', 'folders of result files, or single files')
    .addOption(new Option('--format <format>', 'the form of the output').choices(['csv', 'jsonl']).default('csv'))
    .option('--out <folder>', 'write a file for each bucket there')
    .option('--bucket <name>', 'take only this bucket')
    .option('--links <fields>', 'the fields that hold links, between commas, or "" for none; guessed unless given')
    .action(async (sources: string[], flags: RecordsFlags) => {
      await (await import('./scraping/export-records.js')).exportRecords(sources, flags);
    });
}
