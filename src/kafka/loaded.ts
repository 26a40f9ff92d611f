export { GroupMember } from './group-member.js';
export { KafkaClient } from './kafka-client.js';
