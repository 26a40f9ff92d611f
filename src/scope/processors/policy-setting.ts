import { beanOf, PerUri, type BeanType, type Overlaid, type Setting } from '../../container/index.js';

/** A policy that is both autowired and open to sheets: unless the config names one, the job's only such bean is used. */
export class PolicySetting<T extends object> extends PerUri<T> {
  #isSettled = false;

  constructor(
    type: BeanType<T>,
    private readonly candidates: Setting<T[]>,
    otherwise: () => T,
    doc: string,
  ) {
    super('perUri', beanOf(type), otherwise, doc);
  }

  get isAmbiguous(): boolean {
    return !this.isSet && this.candidates.value.length > 1;
  }

  /** Overrides and sheets reach into the policy through here, so they must find the one that will be used. */
  override peek(): T {
    const [only, other] = this.candidates.value;
    if (!this.isSet && only && !other) this.current = only;
    return this.current;
  }

  override for(subject: Overlaid): T {
    if (!this.#isSettled) this.peek();
    this.#isSettled = true;
    return super.for(subject);
  }
}
