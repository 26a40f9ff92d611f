export { base32 } from './base32.js';
export { type Charset, LATIN1, UTF8 } from './charset.js';
export { findCharset } from './find-charset.js';
export { digestAlgorithmOf } from './digest-algorithm.js';
export { javaStringHash, javaTrim } from './java-string.js';
export { parseProperties, PropertiesError, type Property } from './parse-properties.js';
export { JavaPatternError } from './regex/java-pattern-error.js';
export { type JavaMatch, JavaPattern } from './regex/java-pattern.js';
export { isoMillis, isoSeconds, timestamp14, timestamp17 } from './timestamps.js';
