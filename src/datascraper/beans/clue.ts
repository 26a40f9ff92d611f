import { bean, boolean, optional, setting, string } from '../../container/index.js';
import { linkOf } from '../rules/link-of.js';
import type { RuleStep } from '../rules/theme-rules.js';
import { framesSetting, nodeSelector } from './selector-types.js';

/** Links of a page that are to be visited with a theme. */
@bean('inheritrix.datascraper.Clue')
export class Clue {
  readonly links = setting(optional(nodeSelector), null, 'The links, or the attributes that hold their URLs.', {
    required: true,
    check: (selector) => (selector === undefined ? 'it is empty' : undefined),
  });
  readonly theme = setting(optional(string), null, 'The name of the theme for their pages, if not the same one.');
  readonly inThread = setting(boolean, false, 'Continues the task under its clue id, as for a next page.');
  readonly frames = framesSetting();

  stepFor(ownTheme: string): RuleStep {
    const [theme, inThread] = [this.theme.value ?? ownTheme, this.inThread.value];
    return {
      frames: this.frames.value,
      run: (page) => ({
        clues: this.links.value!.nodes(page.root).flatMap((node) => {
          const link = linkOf(node);
          const url = link === undefined ? undefined : page.resolve(link)?.href;
          return url === undefined ? [] : [{ url, theme, inThread }];
        }),
      }),
    };
  }
}
