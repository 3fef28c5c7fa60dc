import { isRecord, quote, type SourceContext } from '../../rules/language/source-context.ts';
import { levelKey } from '../../rules/names.ts';
import type { Catalogue, Definition, SourceValue } from './catalogue.ts';

const variablesIn = (written: unknown): [string, unknown][] =>
  Object.entries(isRecord(written) && isRecord(written.vars) ? written.vars : {});

/**
 * Declares the variables in nested `vars` keys. In a type, a patch or an entity, `vars` declares a per-entity variable
 * for all entities. In an event, it declares variables that only that event sees.
 */
export function gatherVariables(catalogue: Catalogue): void {
  const shared = new Set(catalogue.definitions('vars').map(({ key }) => key));
  const known = new Set<string>();
  const declare = ({ written: holder, site, part }: SourceValue): void => {
    for (const [name, written] of variablesIn(holder)) {
      const key = part.kind === 'stock' ? name : levelKey(name);
      const here = site.at('vars', name);
      if (shared.has(key))
        here.reportError(`${quote(name)} is a variable of the whole level. Give this one another name.`, true);
      else if (!known.has(key)) catalogue.define('vars', { name, key, written, site: here, part, perEntity: true });
      known.add(key);
    }
  };
  for (const holder of [...catalogue.definitions('types'), ...catalogue.definitions('entities')]) {
    declare(holder);
    if (holder.placedBy?.change) declare(holder.placedBy.change);
  }
  for (const patch of catalogue.patches) declare(patch);
  for (const { key: event, written, site, part } of catalogue.definitions('events')) {
    for (const [name, first] of variablesIn(written)) {
      catalogue.define('eventVars', {
        name,
        key: eventVariable(event, name),
        written: first,
        site: site.at('vars', name),
        part,
      });
    }
  }
}

const eventVariable = (event: string, name: string): string => JSON.stringify([event, name]);

/** The source context of an event, with a scope in which its own variables shadow the level's. */
export function siteOfEvent(catalogue: Catalogue, { key, written, site }: Definition): SourceContext {
  const own = variablesIn(written).map(([name]): [string, string] => [name, eventVariable(key, name)]);
  if (own.length === 0) return site;
  return site.within(
    catalogue.childScope(site.scope, `event ${key}`, site.scope.frame, (set) => (set === 'vars' ? own : [])),
  );
}
