import { isPlainText, type BeanDefinition, type ConfigModel, type ValueNode } from './model.js';
import type { Origin } from './problem.js';

type PackedModel = Omit<ConfigModel, 'beans' | 'aliases'> & {
  beans: [string, BeanDefinition][];
  aliases: [string, string][];
};

interface Placed {
  origin?: Origin | [file: number, line: number];
}

/**
 * A model that has been built without fault, as one text for other threads: cloning its many small objects would take
 * far longer, and again for each thread. The texts of a list lose their own lines, which only messages need.
 */
export function packModel(model: ConfigModel): string {
  const files = new Map<string, number>();
  const numberOf = (file: string): number => files.get(file) ?? files.set(file, files.size).size - 1;
  const text = JSON.stringify({ ...model, notes: [] }, (key, value: unknown) => {
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Map) return [...value];
    if (key === 'origin') return [numberOf((value as Origin).file), (value as Origin).line];
    return 'items' in value && Array.isArray(value.items) ? shortened(value as ValueNode) : value;
  });
  return `[${JSON.stringify([...files.keys()])},${text}]`;
}

function shortened(node: ValueNode): ValueNode {
  if ((node.kind !== 'list' && node.kind !== 'set') || node.merge || !node.items.every(isPlainText)) return node;
  const texts = node.items.map(({ text }) => text);
  // A set drops its repeats only when it is resolved, and a child may merge them into a list before that.
  if (node.kind === 'set' && new Set(texts).size < texts.length) return node;
  return { kind: 'texts', texts, origin: node.origin };
}

export function unpackModel(text: string): ConfigModel {
  const [files, model] = JSON.parse(text) as [string[], PackedModel];
  let origin: Origin = { file: '', line: 0 };
  const restore = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    for (const inner of Object.values(value)) restore(inner);
    const part = value as Placed;
    if (!Array.isArray(part.origin)) return;
    const [file, line] = [files[part.origin[0]]!, part.origin[1]];
    part.origin = origin = origin.file === file && origin.line === line ? origin : { file, line };
  };
  restore(model);
  return { ...model, beans: new Map(model.beans), aliases: new Map(model.aliases) };
}
