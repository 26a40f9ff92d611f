/** Keeps what is derived from the value of a list setting. A sheet or a live change gives another list. */
export class DerivedFromList<Element, Derived> {
  readonly #byList = new WeakMap<readonly Element[], Derived>();
  #lastList: readonly Element[] | undefined = undefined;
  #last: Derived | undefined = undefined;

  constructor(private readonly derive: (list: readonly Element[]) => Derived) {}

  of(list: readonly Element[]): Derived {
    if (list !== this.#lastList) {
      this.#last = this.#byList.get(list) ?? this.derive(list);
      this.#byList.set(list, this.#last);
      this.#lastList = list;
    }
    return this.#last!;
  }
}
