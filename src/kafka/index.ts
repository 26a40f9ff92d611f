export { accessOf, brokersFault, PASSWORD_VARIABLE, SASL_MECHANISMS, type KafkaAccess } from './access.js';
export { KafkaError } from './kafka-error.js';
export type { KafkaClient, Message, Page, Position } from './kafka-client.js';

/** The client library is loaded only through here. */
export const loadKafka = () => import('./loaded.js');
