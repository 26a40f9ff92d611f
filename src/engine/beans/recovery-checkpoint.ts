import { bean, path, setting } from '../../container/index.js';

/** Makes each new launch of the job start from a checkpoint, as `run --checkpoint` does. */
@bean('org.archive.checkpointing.Checkpoint')
export class RecoveryCheckpoint {
  readonly checkpointDir = setting(path, '', 'The folder of that checkpoint.', { required: true });
}
