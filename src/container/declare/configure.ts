import { requireSetting } from './find-setting.js';

/** Sets a bean's settings from values in config form, without a container. */
export function configure<T extends object>(bean: T, values: Record<string, unknown>): T {
  for (const [name, raw] of Object.entries(values)) requireSetting(bean, name)[1].assign(raw);
  return bean;
}
