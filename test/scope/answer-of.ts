import { NO_OVERLAY } from '../../src/container/index.js';
import { make, serverCache } from './builders.js';

/** Builds a bean from `ClassName setting=value…`. */
export function beanFrom(description) {
  const [name, ...settings] = description.split(' ');
  const bean = make(name, Object.fromEntries(settings.map((text) => text.split('='))));
  bean.serverCache?.assign(serverCache());
  return bean;
}

function resultOf(bean, uri) {
  if (bean.prepare) {
    bean.prepare(uri);
    return [uri.directive, uri.forceFetch, uri.cost, uri.precedence].join('/');
  }
  if (bean.decide) return bean.decide(uri) + (uri.isSeed ? '/seed' : '');
  if (bean.canonicalize) return bean.canonicalize(uri.uri, NO_OVERLAY);
  if (bean.apply) return bean.apply(uri.uri.href, NO_OVERLAY);
  return String((bean.queueKeyOf ?? bean.costOf ?? bean.precedenceOf).call(bean, uri));
}

/** A bean's result in the notation of the fixture, where `=` stands for the unchanged address. */
export function answerOf(bean, uri) {
  const result = resultOf(bean, uri);
  return result === uri.uri.href ? '=' : result;
}
