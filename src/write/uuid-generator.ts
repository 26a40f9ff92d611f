import { bean } from '../container/index.js';

/** Stands for random `urn:uuid:` record ids, the only kind there is. */
@bean('org.archive.uid.UUIDGenerator')
export class UuidGenerator {}
