import * as arg from '../../rules/language/args.ts';
import { either } from '../../rules/language/form.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';
import { HORIZON_KINDS, type Horizon } from '../../space/terrain/horizon.ts';
import type { Catalogue } from './catalogue.ts';

const MAX_SECTORS = 16;
const kind = arg.choice(...HORIZON_KINDS);
const sectors = arg.listOf(kind);

export const HORIZON_ARG: Arg<Horizon> = {
  shape: `${kind.shape}, or a list of those`,
  form: either(kind.form, sectors.form),
  compile(written, site) {
    if (!Array.isArray(written)) return [kind.compile(written, site)];
    if (written.length < 1 || written.length > MAX_SECTORS)
      site.fail(`A horizon has from 1 to ${MAX_SECTORS} entries, but this has ${written.length}.`);
    return sectors.compile(written, site);
  },
};

/** The last file that sets `horizon` wins, so a level overrides its libraries. */
export function readHorizon(catalogue: Catalogue): Horizon {
  const part = catalogue.parts.findLast(({ keys }) => keys.horizon !== undefined);
  if (!part) return [];
  const site = catalogue.siteOf(part).at('horizon');
  return site.attempt(() => HORIZON_ARG.compile(part.keys.horizon, site)) ?? [];
}
