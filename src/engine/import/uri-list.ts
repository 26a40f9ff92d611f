import { TextFile } from '../../sources/index.js';

export type ListAction = 'include' | 'schedule' | 'force';
export type UriListKind = 'recover' | ListAction;

/** One reading of a list, which acts on the lines with these tags. */
export interface Pass {
  tags: RegExp;
  action: ListAction;
}

const RECOVERY: Pass[] = [
  { tags: /^F[si]$/, action: 'include' },
  { tags: /^F\+$/, action: 'schedule' },
];

/** How an action file of URIs is read, both in a crawl and in its takeover. */
export function openUriList(path: string, kind: UriListKind): { file: TextFile; passes: Pass[] } {
  return kind === 'recover'
    ? { file: new TextFile(path, 'program'), passes: RECOVERY }
    : { file: new TextFile(path, 'person'), passes: [{ tags: /^/, action: kind }] };
}
