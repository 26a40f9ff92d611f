import { readFileSync } from 'node:fs';
import { createSecureContext, type SecureContextOptions } from 'node:tls';
import { KafkaError } from './kafka-error.js';

export const SASL_MECHANISMS = ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512'] as const;
/** A flag would show the password in the list of processes, and a setting in every copy of the config. */
export const PASSWORD_VARIABLE = 'INHERITRIX_KAFKA_PASSWORD';

/** As in Kafka's own client, a listener's name may come first, and has no effect. */
const BROKER = /^(?:[\w.%-]*:\/\/)?(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;
const DEFAULT_PORT = 9092;

export interface Address {
  host: string;
  port: number;
}

export interface KafkaAccess {
  brokers: Address[];
  tls?: SecureContextOptions;
  sasl?: { mechanism: (typeof SASL_MECHANISMS)[number]; username: string; password: string };
}

interface AccessSettings {
  brokers: string;
  tls?: boolean;
  caFile?: string;
  certificateFile?: string;
  keyFile?: string;
  mechanism?: (typeof SASL_MECHANISMS)[number];
  user?: string;
}

function addressOf(text: string): Address | undefined {
  const [, bracketed, host = bracketed, port = DEFAULT_PORT] = BROKER.exec(text.trim()) ?? [];
  return host === undefined || Number(port) < 1 || Number(port) > 65_535 ? undefined : { host, port: Number(port) };
}

const entriesOf = (list: string): string[] => list.split(',').filter((entry) => entry.trim() !== '');

export function brokersFault(list: string): string | undefined {
  const entries = entriesOf(list);
  return entries.length > 0 && entries.every(addressOf) ? undefined : 'expected HOST:PORT, or several between commas';
}

/** Reads the files and the password that the settings name. */
export function accessOf(settings: AccessSettings): KafkaAccess {
  const fault = brokersFault(settings.brokers);
  if (fault !== undefined) throw new KafkaError('ACCESS', `The list of Kafka brokers is wrong: ${fault}.`);
  const brokers = entriesOf(settings.brokers).map((each) => addressOf(each)!);
  return { brokers, tls: tlsOf(settings), sasl: saslOf(settings) };
}

function tlsOf({ tls, caFile, certificateFile, keyFile }: AccessSettings): KafkaAccess['tls'] {
  if (!tls && (caFile ?? certificateFile ?? keyFile) === undefined) return undefined;
  if ((certificateFile === undefined) !== (keyFile === undefined))
    throw new KafkaError('ACCESS', 'A client certificate for Kafka and its key must be given together.');
  try {
    const [ca, cert, key] = [caFile, certificateFile, keyFile].map((file) => file && readFileSync(file, 'utf8'));
    if (ca?.includes('CERTIFICATE-----') === false) throw new Error(`${caFile} holds no certificate in PEM form`);
    createSecureContext({ ca, cert, key });
    return { ca, cert, key };
  } catch (error) {
    throw new KafkaError('ACCESS', `The TLS files for Kafka cannot be used: ${(error as Error).message}`);
  }
}

function saslOf({ mechanism, user: username }: AccessSettings): KafkaAccess['sasl'] {
  if (mechanism === undefined && username === undefined) return undefined;
  if (mechanism === undefined || username === undefined)
    throw new KafkaError('ACCESS', 'A login to Kafka needs both a SASL mechanism and a user.');
  const password = process.env[PASSWORD_VARIABLE];
  if (!password) throw new KafkaError('ACCESS', `Put the Kafka password of ${username} in ${PASSWORD_VARIABLE}.`);
  return { mechanism, username, password };
}
