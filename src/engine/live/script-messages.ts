import type { MessagePort } from 'node:worker_threads';
import type { JobCall, Language, OutputName } from '../../script/index.js';

export interface ScriptSetup {
  source: string;
  language: Language;
  /** Main answers each request here, and then sets `answered` to 1. */
  port: MessagePort;
  answered: Int32Array;
}

export type ScriptRequest =
  | { kind: 'call'; call: JobCall }
  | { kind: 'write'; output: OutputName; text: string }
  | { kind: 'ended'; exception: string | undefined };
