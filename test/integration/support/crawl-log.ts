import { existsSync, readFileSync } from 'node:fs';

export interface LogLine {
  time: number;
  status: number;
  size: string;
  url: string;
  hopPath: string;
  via: string;
  mime: string;
  digest: string;
  sourceTag: string;
  annotations: string[];
  line: string;
}

/** The whole lines of a crawl.log; none if it does not exist yet. */
export function readCrawlLog(path: string): LogLine[] {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => {
    const [time, status, size, url, hopPath, via, mime, , , digest, sourceTag, notes] = line.split(/ +/);
    const annotations = notes === '-' ? [] : notes.split(',');
    const fields = { size, url, hopPath, via, mime, digest, sourceTag, annotations, line };
    return { time: Date.parse(time), status: Number(status), ...fields };
  });
}
