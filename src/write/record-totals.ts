import { Effect, type CrawlUri } from '../crawl/index.js';
import type { State } from '../store/index.js';
import { blockLength, recordHead, type WarcRecord } from '../warc/index.js';

export const RECORD_MEASURES = ['numRecords', 'contentBytes', 'totalBytes', 'sizeOnDisk'];
const RECORD_END_BYTES = 4;

type Row = [type: string, amounts: number[]];

/** What a writer has written, by record type and in `totals`. Nothing is counted unless another bean asks for it. */
export class RecordTotals {
  isWanted = false;
  readonly written = new Effect<Row[]>((rows) => rows.forEach((row) => this.#add(row)));
  #byType: Record<string, number[]> | undefined;

  /** On main. */
  keepIn(state: State, writerName: string): void {
    this.#byType ??= state.keep(`records ${writerName || this.written.name}`, {});
  }

  /** On main. Undefined until there is a record of that type. */
  get(type: string, measure: string): number | undefined {
    return this.#byType?.[type]?.[RECORD_MEASURES.indexOf(measure)];
  }

  /** On a worker. */
  count(uri: CrawlUri, records: WarcRecord[], sizesOnDisk: number[]): void {
    this.written.emit(
      uri,
      records.map((record, index) => rowOf(record, sizesOnDisk[index]!)),
    );
  }

  countOnMain(record: WarcRecord, sizeOnDisk: number): void {
    this.#add(rowOf(record, sizeOnDisk));
  }

  #add([type, amounts]: Row): void {
    const byType = this.#byType;
    if (byType === undefined) return;
    for (const key of [type, 'totals']) byType[key] = amounts.map((amount, at) => amount + (byType[key]?.[at] ?? 0));
  }
}

function rowOf(record: WarcRecord, sizeOnDisk: number): Row {
  const length = blockLength(record);
  return [
    record.type,
    [1, length, Buffer.byteLength(recordHead(record, length)) + length + RECORD_END_BYTES, sizeOnDisk],
  ];
}
