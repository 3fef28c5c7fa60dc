import { HasMeta, isType, type Entity, type Flavor, type Value, type World } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { writableFlavor } from '../../rules/language/effects.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import { isRecord, quote, type SourceContext } from '../../rules/language/source-context.ts';
import { checkValue } from '../../rules/language/values.ts';
import type { EngineTypes } from '../../rules/names.ts';
import { compileReceptron, compileSource, type RuleDraft } from '../../rules/react/compile-rules.ts';
import { HasReceptron, HasSource } from '../../rules/react/held-rules.ts';
import type { Receptron, Rule, Source } from '../../rules/react/rule.ts';
import { entriesUnder, type SourceObject } from './read-keys.ts';
import { REMOVAL_ARGS } from './trait-keys.ts';
import { compileUsable } from './usable.ts';

/**
 * Writes the traits of a type or an entity (metaproperties, properties, links, variables and rules) into the World, and
 * collects the compiled rules.
 */
export class TraitWriter {
  readonly receptrons = new Map<string, Receptron>();
  readonly sources = new Map<string, Source>();

  constructor(
    private readonly world: World,
    private readonly types: EngineTypes,
  ) {}

  /**
   * Writes the traits of one type or entity.
   * @param owner A unique name for the holder, used in the keys of its rules.
   * @param layers The holder's definition, followed by each patch or change to it.
   */
  write(holder: Entity, owner: string, layers: readonly SourceObject[]): void {
    for (const layer of layers) {
      this.writeMetas(holder, layer);
      eachEntry(layer, 'props', (name, values, site) => this.writeProperty(holder, name, values, site));
      eachEntry(layer, 'links', (name, list, site) => this.writeLinks(holder, name, list, site));
      eachEntry(layer, 'vars', (name, value, site) => {
        const { id, field } = site.scope.variable(site.key('vars', name, true));
        if (id === undefined) this.world.set(holder, field, checkValue(field, value, site));
      });
    }
    const usableLayer = layers.findLast(({ keys }) => keys.usable !== undefined);
    usableLayer?.site.attempt(() => {
      const draft = compileUsable(usableLayer.keys.usable, usableLayer.site.at('usable'), this.types);
      this.attachRule(holder, HasReceptron, this.receptrons, { ...draft, name: 'usable', key: `${owner} is usable` });
    });
    for (const { id, ...draft } of gatherRules(layers, 'receptrons', compileReceptron)) {
      this.attachRule(holder, HasReceptron, this.receptrons, { ...draft, name: id, key: `${owner} takes ${id}` });
    }
    for (const { id, ...draft } of gatherRules(layers, 'sources', compileSource)) {
      this.attachRule(holder, HasSource, this.sources, { ...draft, name: id, key: `${owner} gives ${id}` });
    }
  }

  private attachRule<R extends Rule>(holder: Entity, flavor: typeof HasSource, byKey: Map<string, R>, rule: R): void {
    byKey.set(rule.key, rule);
    this.world.links(flavor).add(holder, rule.stimulus, { rule: rule.key });
  }

  private writeMetas(holder: Entity, layer: SourceObject): void {
    const { world } = this;
    const metasIn = (key: string): Entity[] =>
      eachItem(layer, key, (name, site) => arg.type('Meta').compile(name, site));
    const [added, shed] = [metasIn('with'), metasIn('without')];
    // A shed link hides only the links before it. So it goes before a subtype that `with` names explicitly, and
    // otherwise last, where it also hides what the added metaproperties inherit.
    const hasAddedSubtype = (removed: Entity): boolean =>
      added.some((meta) => world.inheritance.descends(meta, removed));
    const links = world.links(HasMeta);
    for (const meta of shed.filter(hasAddedSubtype)) links.add(holder, meta, { shed: true });
    for (const meta of new Set(added)) links.add(holder, meta);
    for (const meta of shed.filter((each) => !hasAddedSubtype(each))) links.add(holder, meta, { shed: true });
  }

  private writeProperty(holder: Entity, name: string, values: unknown, site: SourceContext): void {
    const property = site.scope.property(site.key('properties', name, true));
    if (isType(holder) && !property.inherited)
      site.failAtKey(`${name} is not inherited, so only an entity can be given it.`);
    if (values === null) return this.world.cut(holder, property);
    const given = Object.entries(site.record(values, 'fields with their values, or null'));
    this.world.add(holder, property);
    for (const [fieldName, value] of given) {
      site.attempt(() => {
        const field = arg.fieldOf(property, fieldName, site.at(fieldName), true);
        this.world.set(holder, field, checkValue(field, value, site.at(fieldName)));
      });
    }
  }

  private writeLinks(holder: Entity, name: string, list: unknown, site: SourceContext): void {
    site.key('flavors', name, true);
    const flavor = writableFlavor.compile(name, site);
    const links = this.world.links(flavor);
    site.list(list, 'a list of ids').forEach((written, index) => {
      site.attempt(() => {
        const here = site.at(index);
        if (isRecord(written) && written.to === undefined) here.fail('A link needs "to".');
        const { to, ...data } = isRecord(written) ? written : { to: written };
        const end = isRecord(written) ? here.at('to') : here;
        // Types are linked to types, and entities to entities.
        const destination = isType(holder) ? arg.type().compile(to, end) : this.world.named(end.key('entities', to));
        if (flavor.cardinality.startsWith('one') && links.firstTo(destination))
          end.fail(`${quote(to)} already has a ${name} link to it, and can have only one.`);
        if (flavor.cardinality.endsWith('one') && links.firstFrom(holder))
          end.fail(`There can be only one ${name} link from here.`);
        links.add(holder, destination, linkData(flavor, data, here));
      });
    });
  }
}

function linkData(flavor: Flavor, data: Record<string, unknown>, site: SourceContext): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [
      name,
      checkValue(arg.fieldOf(flavor, name, site.at(name), true), value, site.at(name)),
    ]),
  );
}

function eachEntry(
  layer: SourceObject,
  key: string,
  visit: (name: string, written: unknown, site: SourceContext) => void,
): void {
  const { site } = layer;
  for (const [name, written] of entriesUnder(layer, key)) site.attempt(() => visit(name, written, site.at(key, name)));
}

function eachItem<T>(
  { keys, site }: SourceObject,
  key: string,
  compile: (written: unknown, site: SourceContext, index: number) => T,
): T[] {
  const items = keys[key] === undefined ? [] : site.attempt(() => site.at(key).list(keys[key]));
  return (items ?? []).flatMap(
    (written, index) => site.attempt(() => [compile(written, site.at(key, index), index)]) ?? [],
  );
}

/**
 * Merges the rules of all layers. A patch's rule replaces the one with the same id, and `{ "id": ..., "remove": true }`
 * drops it. New rules come first.
 */
function gatherRules<D extends RuleDraft<Rule>>(
  layers: readonly SourceObject[],
  key: string,
  compile: (written: unknown, site: SourceContext) => D,
): (D & { id: string })[] {
  let rules = new Map<string, D>();
  layers.forEach((layer, depth) => {
    const fresh = new Map<string, D>();
    eachItem(layer, key, (written, site, index) => {
      if (depth > 0 && isRecord(written) && written.remove === true) {
        compileArgs(REMOVAL_ARGS, written, site);
        site.at('id').word(rules, 'rule with the id', written.id);
        return rules.delete(String(written.id));
      }
      const draft = compile(written, site);
      const id = draft.id ?? `${depth > 0 ? `patch ${depth} ` : ''}#${index + 1}`;
      if (fresh.has(id)) site.at('id').fail(`The id ${quote(id)} is used twice in this list.`);
      return (rules.has(id) ? rules : fresh).set(id, draft);
    });
    rules = new Map([...fresh, ...rules]);
  });
  return [...rules].map(([id, draft]) => ({ ...draft, id }));
}
