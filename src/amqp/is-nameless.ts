/** A bean without an id gets a name that tells only its place, where another may stand in the next run. */
export const isNameless = ({ beanName }: { beanName: string }): boolean => /#[\da-f]+$/.test(beanName);
