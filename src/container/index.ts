export { autowired, autowiredAll, type AutowiredOptions } from './declare/autowired.js';
export {
  bean,
  classNameOf,
  classNamesOf,
  lazy,
  simpleNameOf,
  type BeanClass,
  type BeanType,
  type Report,
} from './declare/bean.js';
export { configure } from './declare/configure.js';
export { Declaration, isBean, settingsOf, type SettingOptions } from './declare/declaration.js';
export { hasSetting } from './declare/find-setting.js';
export { PerUri, perUri } from './declare/per-uri.js';
export { ignored, Setting, setting, twinOf, unsupported } from './declare/setting.js';
export { didYouMean } from './did-you-mean.js';
export { ConfigFile, file, readSource } from './paths/config-file.js';
export { ConfigPath, partWithin, path, resultPath, workPath, writtenAs, type Output } from './paths/config-path.js';
export { ConfigString } from './paths/config-string.js';
export { readLines } from './paths/read-lines.js';
export { ReadSource } from './paths/read-source.js';
export { ConfigError, formatProblem, ValueError, type Origin, type Problem } from './problem.js';
export { NO_OVERLAY, Overlay, overlayOf, type Overlaid } from './sheets/overlay.js';
export { combineSheets, Sheet } from './sheets/sheet.js';
export { beanOf, listOf, mapOf, setOf } from './values/collection-types.js';
export { pattern, properties } from './values/java-types.js';
export { anyValue, boolean, double, enumOf, float, int, long, string } from './values/scalar-types.js';
export { mapped, optional, valueType, type RawValue, type ValueType } from './values/value-type.js';
export { buildContainer, type BuildOptions } from './build/build-container.js';
export { Container } from './build/container.js';
export { describeBeanClass, type BeanClassDescription, type SettingDescription } from './describe-bean-class.js';
export {
  canonicalName,
  definitionsOf,
  overrules,
  putProperty,
  Rank,
  type BeanDefinition,
  type ConfigModel,
  type PropertyValue,
  type ValueNode,
} from './model.js';
export { packModel, unpackModel } from './pack-model.js';
export { readConfig, type ReadOptions } from './read/read-config.js';
export { containerBeans, createPlainRegistry, type Registry } from './registry.js';
export { findTarget, readTarget, type Target } from './property-path.js';
export { checkXml } from './xml/check-xml.js';
export { decodeXml } from './xml/decode-xml.js';
