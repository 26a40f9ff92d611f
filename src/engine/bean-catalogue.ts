import {
  classNamesOf,
  containerBeans,
  describeBeanClass,
  type BeanClass,
  type BeanClassDescription,
} from '../container/index.js';
import { builtInBeans } from './built-in-beans.js';
import { netarchiveSuite } from './plugins/job-registry.js';

/** Every bean class that inheritrix brings, sorted by name. */
export async function beanCatalogue(): Promise<BeanClassDescription[]> {
  const types: BeanClass[] = [...containerBeans, ...builtInBeans.flat(), ...(await netarchiveSuite()).classes.values()];
  const nameOf = (type: BeanClass): string => classNamesOf(type)[0]!;
  return [...new Set(types)].sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1)).map(describeBeanClass);
}
