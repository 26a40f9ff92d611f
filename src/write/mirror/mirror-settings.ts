import { boolean, int, listOf, resultPath, setting, string } from '../../container/index.js';
import { Processor } from '../../crawl/index.js';

const checkName = (name: string): string | undefined =>
  /^[^/]+$/.test(name) ? undefined : `${JSON.stringify(name)} must be part of a file name: not empty, and without "/"`;

/** The settings of `MirrorWriterProcessor`, which its layout reads. */
export abstract class MirrorSettings extends Processor {
  readonly path = setting(resultPath, '${launchId}/mirror', 'The folder of the mirror.');
  readonly createHostDirectory = setting(boolean, true, 'Gives each host a folder.');
  readonly createPortDirectory = setting(boolean, false, 'Gives each port that a URI names a folder.');
  readonly directoryFile = setting(string, 'index.html', 'The file name for a path that ends in a slash.', {
    check: checkName,
  });
  readonly suffixAtEnd = setting(boolean, true, "Puts a query before the name's suffix. If off, it comes after.");
  readonly caseSensitiveFilesystem = setting(
    boolean,
    true,
    'Turn it off where the file system ignores case: names that differ only in case then get numbers.',
  );

  readonly hostMap = setting(listOf(string), [], 'Pairs of a host and the name of its folder.');
  readonly contentTypeMap = setting(listOf(string), [], 'Pairs of the start of a content type and a file suffix.');
  readonly characterMap = setting(listOf(string), [], 'Pairs of a character and what stands for it in names.');
  readonly underscoreSet = setting(listOf(string), [], 'Folder names, in any case, that get an underscore in front.');
  readonly dotBegin = setting(string, '%2E', 'Stands for a dot at the start of a name.', { check: checkName });
  readonly dotEnd = setting(string, '.', "Stands for a dot at the end of a folder's name.", {
    check: (text) => (/.\.$/s.test(text) ? `${JSON.stringify(text)} must not end in a dot` : checkName(text)),
  });

  readonly maxSegLength = setting(int, 255, 'The most characters in one name.');
  readonly maxPathLength = setting(int, 1023, "The most characters in a file's absolute path.");
  readonly tooLongDirectory = setting(string, 'LONG', 'The folder for files whose own would be too long.', {
    check: (name) => checkName(name.slice(0, 1)),
  });
}
