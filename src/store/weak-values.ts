/** A map whose entries go once nothing else holds their values. */
export class WeakValues<T extends object> {
  readonly #references = new Map<string, WeakRef<T>>();
  readonly #collected = new FinalizationRegistry<string>((key) => this.get(key) ?? this.delete(key));

  get(key: string): T | undefined {
    return this.#references.get(key)?.deref();
  }

  set(key: string, value: T): void {
    this.#references.set(key, new WeakRef(value));
    this.#collected.register(value, key);
  }

  delete(key: string): void {
    this.#references.delete(key);
  }
}
