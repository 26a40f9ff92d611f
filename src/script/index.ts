export { scriptBeans } from './beans.js';
export { languageNamed, type Language } from './compile-script.js';
export { ExpressionRule } from './expression-rule.js';
export { groovyTemplate } from './groovy-template.js';
export type {
  Address,
  JobCall,
  JobGateway,
  JobMethod,
  JobReference,
  JobReply,
  Portable,
} from './heritrix/job-gateway.js';
export { runOperatorScript, type OutputName } from './run-operator-script.js';
export { badArgument, outsideSubset, ScriptError } from './script-error.js';
export { ScriptedProcessor } from './scripted-processor.js';
export { ScriptedRule } from './scripted-rule.js';
