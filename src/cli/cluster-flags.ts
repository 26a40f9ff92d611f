import { InvalidArgumentError, Option, type Command } from 'commander';
import { accessOf, brokersFault, PASSWORD_VARIABLE, SASL_MECHANISMS, type KafkaAccess } from '../kafka/index.js';

const LONGEST_NAME = 200;

export interface KafkaFlags {
  cluster?: string;
  kafkaTls?: boolean;
  kafkaCa?: string;
  kafkaCert?: string;
  kafkaKey?: string;
  kafkaSasl?: (typeof SASL_MECHANISMS)[number];
  kafkaUser?: string;
}

/** As much of a job's name as the name of a topic can hold. */
export const asCrawlName = (text: string): string => text.replace(/[^\w.-]/g, '_').slice(0, LONGEST_NAME);

export function crawlName(text: string): string {
  if (text !== '' && asCrawlName(text) === text) return text;
  throw new InvalidArgumentError(`Use up to ${LONGEST_NAME} letters, digits, dots, hyphens and underscores.`);
}

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from ${least} to ${most}.`);
  };

export function clusterOption(description: string): Option {
  return new Option('--cluster <brokers>', description).argParser((text) => {
    if (brokersFault(text) === undefined) return text;
    throw new InvalidArgumentError('Write it like kafka1:9092,kafka2:9092.');
  });
}

export function withKafkaFlags(command: Command): Command {
  return command
    .option('--kafka-tls', 'speak TLS to the brokers')
    .option('--kafka-ca <file>', "trust these certificates (PEM) in place of the system's; implies TLS")
    .option('--kafka-cert <file>', 'show this client certificate (PEM); implies TLS')
    .option('--kafka-key <file>', "that certificate's key (PEM)")
    .addOption(new Option('--kafka-sasl <mechanism>', 'log in to the brokers').choices(SASL_MECHANISMS))
    .option('--kafka-user <name>', `the user to log in as; the password is read from ${PASSWORD_VARIABLE}`);
}

export function kafkaAccessOf(flags: KafkaFlags): KafkaAccess {
  return accessOf({
    brokers: flags.cluster!,
    tls: flags.kafkaTls,
    caFile: flags.kafkaCa,
    certificateFile: flags.kafkaCert,
    keyFile: flags.kafkaKey,
    mechanism: flags.kafkaSasl,
    user: flags.kafkaUser,
  });
}
