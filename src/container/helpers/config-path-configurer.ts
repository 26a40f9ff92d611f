import { bean } from '../declare/bean.js';

/** In Heritrix this bean makes paths start from the job folder. Here they always do, with or without it. */
@bean('org.archive.spring.ConfigPathConfigurer')
export class ConfigPathConfigurer {
  static readonly ignoresLazyInit = true;
}
