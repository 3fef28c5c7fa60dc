import type { Flavor } from '../../ecs/index.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import { asArray, asRecord, childLocation, unlessEmpty, withKey, type Edit } from './edit.ts';
import { isSameItem, nameOfItem, type EditorModel, type LevelItem } from './editor-model.ts';

/** The name that one entry of a list of links leads to. */
export const linkTargetOf = (written: unknown): unknown => (isRecord(written) ? written.to : written);

/** The flavors that a level may write, by name. */
export function writableFlavors({ mission: { scope } }: EditorModel): Map<string, Flavor> {
  return new Map(
    [...scope.keys('flavors')]
      .map(([name, key]) => [name, scope.flavor(key)] as const)
      .filter(([, { internal }]) => !internal),
  );
}

export function writtenLinks(model: EditorModel, source: LevelItem, flavor: string): readonly unknown[] {
  return asArray(asRecord(asRecord(model.writtenOf(source)).links)[flavor]);
}

/** The links written on an item whose flavor or target does not exist. */
export function brokenLinks(model: EditorModel, source: LevelItem): { flavor: string; index: number; end: unknown }[] {
  const isName = (end: unknown): boolean =>
    typeof end === 'string' && (end.startsWith('$') || model.isTaken('entities', end) || model.isTaken('types', end));
  return Object.keys(asRecord(asRecord(model.writtenOf(source)).links)).flatMap((flavor) =>
    writtenLinks(model, source, flavor)
      .map((written, index) => ({ flavor, index, end: linkTargetOf(written) }))
      .filter(({ end }) => !writableFlavors(model).has(flavor) || !isName(end)),
  );
}

export function setLinks(model: EditorModel, source: LevelItem, flavor: string, list: readonly unknown[]): Edit[] {
  const home = model.editLocationOf(source);
  if (!home) return [];
  const address = childLocation(home, 'links');
  return [{ ...address, value: unlessEmpty(withKey(model.valueAt(address), flavor, unlessEmpty(list))) }];
}

export function removeLink(model: EditorModel, flavor: string, source: LevelItem, destination: LevelItem): Edit[] {
  const kept = writtenLinks(model, source, flavor).filter((each) => linkTargetOf(each) !== nameOfItem(destination));
  return setLinks(model, source, flavor, kept);
}

/** The edits that add a link. If the flavor allows only one link at an end, the new link replaces the old. */
export function addLink(model: EditorModel, flavorName: string, source: LevelItem, destination: LevelItem): Edit[] {
  const flavor = writableFlavors(model).get(flavorName);
  if (!flavor) return [];
  const links = model.world.links(flavor);
  if (!flavor.repeats && links.find(model.holderOf(source), model.holderOf(destination))) return [];
  const others = flavor.cardinality.endsWith('one') ? [] : writtenLinks(model, source, flavorName);
  const displaced = flavor.cardinality.startsWith('one') ? links.to(model.holderOf(destination)) : [];
  return [
    ...displaced
      .map((each) => model.itemOf(links.source(each)))
      .flatMap((oldSource) =>
        isSameItem(oldSource, source) ? [] : removeLink(model, flavorName, oldSource, destination),
      ),
    ...setLinks(model, source, flavorName, [...others, nameOfItem(destination)]),
  ];
}
