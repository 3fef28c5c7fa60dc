import { compileArgs } from '../../rules/language/keyed.ts';
import { didYouMean, quote } from '../../rules/language/source-context.ts';
import { HUD_ELEMENT_ARGS, HUD_KINDS, type HudElement } from '../hud/kinds.ts';
import type { Catalogue, Definition } from './catalogue.ts';

/** The HUD's elements, sorted by `order`. Among equals, stock elements come first, and then the order is by name. */
export type HudLayout = readonly HudElement[];

const KINDS = new Map(Object.entries(HUD_KINDS));

function readElement({ key, written, site }: Definition): HudElement {
  const keys = site.record(written, 'a HUD element, with "kind", or null to remove a stock one');
  if (!Object.hasOwn(keys, 'kind')) site.fail(`A HUD element needs "kind": ${[...KINDS.keys()].join(', ')}.`);
  const { args } = site.at('kind').word(KINDS, 'kind of HUD element', keys.kind);
  return { ...compileArgs({ ...HUD_ELEMENT_ARGS, ...args }, keys, site, ['kind']), key, kind: keys.kind } as HudElement;
}

export function readHud(catalogue: Catalogue): HudLayout {
  const stock = catalogue.stockScope.keys('hud');
  return catalogue
    .visibleDefinitions('hud')
    .flatMap((definition) => {
      const { name, written, site } = definition;
      if (written !== null) return site.attempt(() => readElement(definition)) ?? [];
      if (!stock.has(name))
        site.reportError(
          `There is no stock HUD element ${quote(name)} to remove.${didYouMean(name, stock.keys())}`,
          true,
        );
      return [];
    })
    .toSorted((a, b) => a.order - b.order);
}
