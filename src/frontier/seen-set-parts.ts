// Jobs give these to their seen-set filter to size it. They only have to load: the filter notes that it needs none.
import { anyValue, bean, ignored, int, optional } from '../container/index.js';

const NO_SIZE = 'The seen set is exact and on disk, so it needs no size.';
const unused = () => ignored(optional(anyValue), null, NO_SIZE);

@bean('org.archive.util.BloomFilter64bit')
export class BloomFilterSize {
  static readonly constructorArgs = ['n', 'd', 'weightsGenerator', 'roundUp'];
  readonly n = unused();
  readonly d = unused();
  readonly weightsGenerator = unused();
  readonly roundUp = unused();
}

@bean('org.archive.util.fingerprint.MemLongFPSet', 'org.archive.util.fingerprint.LongFPSetCache')
export class FingerprintSetSize {
  static readonly constructorArgs = ['capacityPowerOfTwo', 'loadFactor'];
  readonly capacityPowerOfTwo = unused();
  readonly loadFactor = unused();
}

@bean('org.archive.util.fingerprint.ArrayLongFPCache')
export class FingerprintCacheSize {
  readonly capacity = ignored(int, 1 << 20, NO_SIZE);
}
