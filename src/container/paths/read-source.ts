/** Text that a bean reads line by line: a file, or a string in the config. */
export abstract class ReadSource {
  /** The lines without their ends. Throws a `ConfigError` if the text cannot be read. */
  abstract lines(): Iterable<string>;

  /** Names the source in a message. */
  abstract describe(): string;

  /** A `ConfigFile` is a path first, so it can be a `ReadSource` only by its methods. */
  static [Symbol.hasInstance](value: unknown): boolean {
    if (this !== ReadSource) return Function.prototype[Symbol.hasInstance].call(this, value);
    const source = value as Partial<ReadSource> | null | undefined;
    return typeof source?.lines === 'function' && typeof source.describe === 'function';
  }
}
