import { bean, beanOf, lazy, optional, setting, valueType, type Report, type Setting } from '../../container/index.js';
import { bucketXml } from '../results/result-xml.js';
import { fieldNameFault } from '../rules/names.js';
import type { Selector } from '../rules/selector.js';
import type { RuleStep } from '../rules/theme-rules.js';
import { TreeNode } from '../tree/tree-node.js';
import { framesSetting, namedEntries, nodeSelector, valueSelector } from './selector-types.js';

const field = valueType('selector or Bucket', (raw): Selector | Bucket =>
  typeof raw === 'object' && raw !== null ? beanOf(lazy(() => Bucket)).convert(raw) : valueSelector.convert(raw),
);

/** One kind of record that a theme takes from a page. As the value of a field, it makes nested items. */
@bean('inheritrix.datascraper.Bucket')
export class Bucket {
  readonly items = setting(optional(nodeSelector), null, 'Each match is a record. Without it, the whole page is one.');
  readonly fields: Setting<Map<string, Selector | Bucket>> = setting(
    namedEntries(field, fieldNameFault),
    null,
    "By name: a selector that starts from the record's node, or a nested bucket.",
    { required: true },
  );
  readonly frames = framesSetting();

  validate(report: Report): void {
    const nested = this.#nested();
    for (const bucket of nested) for (const inner of bucket.#nested()) nested.add(inner);
    if (nested.has(this)) report('the bucket is nested in itself', 'fields');
    else if ([...nested].some(({ frames }) => frames.value.length > 0))
      report('a nested bucket cannot have frames: make it a bucket of the theme', 'fields');
  }

  stepFor(name: string): RuleStep {
    return {
      frames: this.frames.value,
      bucketNames: [name],
      run: ({ root, base }) => {
        const bucket = TreeNode.document();
        this.#fill(bucket, root);
        return { buckets: [{ name, uri: base.href, xml: bucketXml(name, bucket.childNodes) }] };
      },
    };
  }

  #fill(parent: TreeNode, from: TreeNode): void {
    for (const node of this.items.value?.nodes(from) ?? [from]) {
      const item = parent.addElement('item');
      for (const [name, source] of this.fields.value) {
        if (source instanceof Bucket) source.#fill(item.addElement(name), node);
        else item.addElement(name).addText(source.text(node));
      }
    }
  }

  #nested(): Set<Bucket> {
    return new Set([...this.fields.value.values()].filter((source) => source instanceof Bucket));
  }
}
