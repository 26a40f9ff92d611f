import { ExpressionRule } from './expression-rule.js';
import { ScriptedProcessor } from './scripted-processor.js';
import { ScriptedRule } from './scripted-rule.js';

export const scriptBeans = [ExpressionRule, ScriptedProcessor, ScriptedRule];
