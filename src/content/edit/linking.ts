import type { Flavor } from '../../ecs/index.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import { itemsOf, recordOf, under, unlessEmpty, withKey, type Edit } from './edit.ts';
import { isSame, nameOfSubject, type Model, type Subject } from './model.ts';

/** The name that one entry of a list of links leads to. */
export const endOf = (written: unknown): unknown => (isRecord(written) ? written.to : written);

/** The flavors that a level may write, by name. */
export function openFlavors({ mission: { scope } }: Model): Map<string, Flavor> {
  return new Map(
    [...scope.keys('flavors')]
      .map(([name, key]) => [name, scope.flavor(key)] as const)
      .filter(([, { internal }]) => !internal),
  );
}

export function writtenLinks(model: Model, source: Subject, flavor: string): readonly unknown[] {
  return itemsOf(recordOf(recordOf(model.writtenOf(source)).links)[flavor]);
}

/** The links written on an item whose flavor or target does not exist. */
export function strayLinks(model: Model, source: Subject): { flavor: string; index: number; end: unknown }[] {
  const isName = (end: unknown): boolean =>
    typeof end === 'string' && (end.startsWith('$') || model.isTaken('entities', end) || model.isTaken('types', end));
  return Object.keys(recordOf(recordOf(model.writtenOf(source)).links)).flatMap((flavor) =>
    writtenLinks(model, source, flavor)
      .map((written, index) => ({ flavor, index, end: endOf(written) }))
      .filter(({ end }) => !openFlavors(model).has(flavor) || !isName(end)),
  );
}

export function setLinks(model: Model, source: Subject, flavor: string, list: readonly unknown[]): Edit[] {
  const home = model.homeOf(source);
  if (!home) return [];
  const address = under(home, 'links');
  return [{ ...address, value: unlessEmpty(withKey(model.valueAt(address), flavor, unlessEmpty(list))) }];
}

export function unlink(model: Model, flavor: string, source: Subject, destination: Subject): Edit[] {
  const kept = writtenLinks(model, source, flavor).filter((each) => endOf(each) !== nameOfSubject(destination));
  return setLinks(model, source, flavor, kept);
}

/** The edits that add a link. If the flavor allows only one link at an end, the new link replaces the old. */
export function link(model: Model, flavorName: string, source: Subject, destination: Subject): Edit[] {
  const flavor = openFlavors(model).get(flavorName);
  if (!flavor) return [];
  const links = model.world.links(flavor);
  if (!flavor.repeats && links.find(model.holderOf(source), model.holderOf(destination))) return [];
  const others = flavor.cardinality.endsWith('one') ? [] : writtenLinks(model, source, flavorName);
  const displaced = flavor.cardinality.startsWith('one') ? links.to(model.holderOf(destination)) : [];
  return [
    ...displaced
      .map((each) => model.subjectOf(links.source(each)))
      .flatMap((oldSource) => (isSame(oldSource, source) ? [] : unlink(model, flavorName, oldSource, destination))),
    ...setLinks(model, source, flavorName, [...others, nameOfSubject(destination)]),
  ];
}
