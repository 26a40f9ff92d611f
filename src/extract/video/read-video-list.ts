import { JsonError, walkJson } from '../json/walk-json.js';

export interface VideoList {
  readonly videos: string[];
  readonly pages: string[];
}

/**
 * The addresses in what yt-dlp prints about one video or a playlist. Output that breaks off gives those before the
 * break; any other that is not one JSON value gives undefined.
 */
export function readVideoList(json: string, skipsUpscaled: boolean): VideoList | undefined {
  const list: VideoList = { videos: [], pages: [] };
  const path: string[] = [];
  let isSkipping = false;
  try {
    const end = walkJson(json, {
      open: (name, isArray) => void path.push(isArray ? `${name ?? ''}[` : name === undefined ? '{' : 'other'),
      close: () => {
        // Heritrix quirk: the end of any object ends the skipping, even of one inside the skipped video's.
        if (!path.pop()!.endsWith('[')) isSkipping = false;
      },
      value: (name, text) => {
        if (text === undefined || isSkipping || path.length > 3 || !/^\{(?:entries\[\{)?$/.test(path.join(''))) return;
        if (name === 'format_id') isSkipping = skipsUpscaled && text.endsWith('-sr');
        else if (name === 'url') list.videos.push(text);
        else if (name === 'webpage_url') list.pages.push(text);
      },
    });
    return json.slice(end).trim() === '' ? list : undefined;
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    return error.isCutShort ? list : undefined;
  }
}
