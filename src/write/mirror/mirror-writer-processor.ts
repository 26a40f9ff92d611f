import { relative, sep } from 'node:path';
import { bean } from '../../container/index.js';
import { type CrawlUri, isOutOfSpace, NoRoomForOutput, VisitKey } from '../../crawl/index.js';
import { isFileError } from '../output-folder.js';
import { isHttp } from '../record-parts.js';
import { MirrorLayout } from './mirror-layout.js';
import { MirrorSettings } from './mirror-settings.js';

/** Heritrix quirk: a second mirror writer keeps the path that the first chose, whatever its own settings. */
const MIRROR_PATH = new VisitKey<{ folders: string[]; name: string }>('mirror-path');

/** Stores the body of each HTTP reply as a file, in folders that follow the URI. */
@bean('org.archive.modules.writer.MirrorWriterProcessor')
export class MirrorWriterProcessor extends MirrorSettings {
  protected override appliesTo(uri: CrawlUri): boolean {
    return uri.isSuccess;
  }

  protected async handle(uri: CrawlUri): Promise<void> {
    const { recording, contentType } = uri.visit;
    if (!isHttp(uri) || recording === undefined || recording.response.size === recording.bodyStart) return;
    const layout = new MirrorLayout(this);
    // Heritrix quirk: the body is stored as it was sent, with any chunking and compression.
    const body = recording.response.pieces(recording.bodyStart);
    try {
      const chosen = uri.visit.get(MIRROR_PATH);
      const folder = chosen ? layout.folderAt(chosen.folders) : layout.folderFor(uri.uri);
      let name = chosen?.name;
      await folder.publish(uri.uri.href, body, () => (name ??= layout.fileNameFor(uri.uri, contentType, folder)));
      uri.visit.set(MIRROR_PATH, { folders: relative(this.path.value.resolve(), folder.path).split(sep), name: name! });
    } catch (error) {
      if (isOutOfSpace(error)) throw new NoRoomForOutput(this.path.value.resolve(), error);
      if (!isFileError(error)) throw error;
      uri.visit.addNonFatalFailure({ name: 'java.io.IOException', message: error.message });
    }
  }
}
