import { InvalidArgumentError, Command } from 'commander';
import { HarnessError } from './harness/tools.js';

export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

export function positiveNumber(text) {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

function addSetting(text, earlier) {
  const [, path, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!path) throw new InvalidArgumentError('Write it like crawlController.maxToeThreads=50.');
  return { ...earlier, [path]: value };
}

/** A command with the options that every benchmark has. */
export function benchCommand(name) {
  return new Command(name)
    .option('--set <bean.property=value>', 'override a setting of the job; may be repeated', addSetting)
    .option('--pages <folder>', "serve this site instead of Debian's manuals")
    .option('--limit <seconds>', 'give up a crawl that takes longer', positiveNumber, 3600);
}

export async function runCommand(command) {
  try {
    await command.parseAsync();
  } catch (error) {
    if (!(error instanceof HarnessError)) throw error;
    console.error(error.message);
    process.exit(2);
  }
}
