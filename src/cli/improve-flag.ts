import { InvalidArgumentError } from 'commander';
import { didYouMean, settingsOf } from '../container/index.js';
import { Improvements } from '../crawl/index.js';

/** The first would stop a crawl of an intranet, and older tools cannot read the second. */
const NOT_IN_ALL = ['publicAddressesOnly', 'warc11'];

/** The switches that `--improve` names, as `backOff` or `back-off`. */
export function switchesOf(list: string): string[] {
  const names = [...settingsOf(new Improvements()).keys()];
  return list.split(',').flatMap((given) => {
    const plain = given.trim().replace(/[-_.]/g, '').toLowerCase();
    if (plain === 'all') return names.filter((name) => !NOT_IN_ALL.includes(name));
    const name = names.find((each) => each.toLowerCase() === plain);
    if (name !== undefined) return name;
    throw new InvalidArgumentError(
      `There is no improvement "${given}". ${didYouMean(given, names) ?? ''} There are: all, ${names.join(', ')}.`,
    );
  });
}
