// Edits that add, rename, duplicate and delete named items, and update the references to them.
import { nounOf, quote, type JsonPath, type NameUse } from '../../rules/language/source-context.ts';
import { centreOf } from '../../space/math/box.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { ID_SETS, type NameReference } from '../level/catalogue.ts';
import { asArray, asRecord, unlessEmpty, valueAt, withKey, type Edit } from './edit.ts';
import { distinctItems, itemNamed, nameOfItem, type EditorModel, type LevelItem } from './editor-model.ts';
import { linkTargetOf, writableFlavors } from './linking.ts';
import { transformed } from './transform-items.ts';

/** Edits, and the items that they create. */
export interface ItemEdits {
  readonly edits: readonly Edit[];
  readonly made: readonly LevelItem[];
}

/**
 * Adds an item to the level.
 * @param near The item's position. Its JSON goes into the paragraph of the nearest item of the same set.
 */
export function addItem(model: EditorModel, set: string, preferred: string, value: unknown, near?: Vec): ItemEdits {
  const name = model.freeName(set, preferred);
  const metresTo = (item: LevelItem): number => {
    const bounds = model.boundsOf(item);
    return near && bounds ? distance(near, centreOf(bounds)) : Infinity;
  };
  const neighbours = model.all(set).filter((each) => model.owns(each) && metresTo(each) < Infinity);
  const beside = neighbours.toSorted((a, b) => metresTo(a) - metresTo(b)).at(0)?.key;
  return { edits: [{ file: model.main, path: [set, name], value, beside }], made: [itemNamed(set, name)] };
}

/** Returns a test for references to the item or, if it is a placement, to its contents. */
export function refersTo(model: EditorModel, item: LevelItem): (naming: NameUse) => boolean {
  const prefix = `${item.key}.`;
  return ({ set, key, name }) =>
    (set === item.set && key === item.key) ||
    (item.set === 'places' && name.startsWith(prefix) && model.anchorOf({ set, key }).key === item.key);
}

/** Every reference in the level's own files to the item or its contents. */
export function referencesTo(model: EditorModel, item: LevelItem): NameReference[] {
  return model.catalogue.references.filter(refersTo(model, item));
}

/** The reason that a name cannot be used, or undefined if it can. */
export function validateName(model: EditorModel, set: string, name: string): string | undefined {
  if (name === '' || name.startsWith('$')) return 'A name cannot be empty, or start with $.';
  return model.isTaken(set, name) ? `The name ${quote(name)} is taken. Give the ${nounOf(set)} another.` : undefined;
}

/**
 * The edit that renames one reference, if the file still has the old name there.
 * @param root The value of the whole file.
 */
export function renameAt(file: string, root: unknown, naming: NameUse, item: LevelItem, name: string): Edit[] {
  const { path, name: old, atKey } = naming;
  const renamed = name + old.slice(nameOfItem(item).length);
  if (atKey) return path.at(-1) === old ? [{ file, path, key: renamed }] : [];
  return valueAt(root, path) === old ? [{ file, path, value: renamed }] : [];
}

/** Sorts edits so that a key is renamed after everything under it, whose paths contain the old key. */
export const deepestFirst = (edits: readonly Edit[]): Edit[] => edits.toSorted((a, b) => b.path.length - a.path.length);

function renameReferences(model: EditorModel, item: LevelItem, name: string): Edit[] {
  return referencesTo(model, item).flatMap((reference) =>
    renameAt(reference.part.pathInFolder, reference.part.keys, reference, item, name),
  );
}

export function renameItem(model: EditorModel, item: LevelItem, name: string): ItemEdits {
  const home = model.editLocationOf(item);
  if (!home || !model.owns(item)) return { edits: [], made: [item] };
  const edits = [...renameReferences(model, item, name), { ...home, key: name }];
  return { edits: deepestFirst(edits), made: [itemNamed(item.set, name)] };
}

const ownedOf = (model: EditorModel, items: readonly LevelItem[]): LevelItem[] =>
  distinctItems(items.map((item) => model.anchorOf(item))).filter((item) => model.owns(item));

const startsWith = (path: JsonPath, start: JsonPath): boolean => start.every((step, index) => path[index] === step);

/** Duplicates items. The copies refer to each other as the originals do. */
export function duplicateItems(model: EditorModel, items: readonly LevelItem[], by: Vec): ItemEdits {
  const names = new Set<string>();
  const copies = ownedOf(model, items).flatMap((item) => {
    const home = model.editLocationOf(item);
    const name = model.freeName(item.set, nameOfItem(item), names);
    names.add(name);
    return home ? [{ item, home, name }] : [];
  });
  const renamings = copies.flatMap(({ item, name }) => renameReferences(model, item, name));
  const copied = new Set(copies.map(({ item }) => item.key));
  const edits = copies.flatMap(({ item, home, name }): Edit[] => {
    const written = model.valueAt(home);
    const path = [item.set, name];
    const inside = renamings
      .filter((edit) => edit.file === home.file && startsWith(edit.path, home.path))
      .map((edit) => ({ ...edit, path: [...path, ...edit.path.slice(home.path.length)] }));
    // Drop links whose target allows only one source. For example, the copy of a guard does not get the guard's key.
    const unshared = [...writableFlavors(model)].flatMap(([flavor, { cardinality }]) =>
      asArray(valueAt(written, ['links', flavor])).flatMap((each, index): Edit[] =>
        cardinality.startsWith('one') && !copied.has(String(linkTargetOf(each)))
          ? [{ ...home, path: [...path, 'links', flavor, index], value: undefined }]
          : [],
      ),
    );
    const value = ID_SETS.includes(item.set) && model.boundsOf(item) ? transformed(item.set, written, { by }) : written;
    return [{ ...home, path, value, beside: nameOfItem(item) }, ...inside, ...unshared.toReversed()];
  });
  return { edits, made: copies.map(({ item, name }) => itemNamed(item.set, name)) };
}

/** Deletes items, and the links to them. Any other reference is left in place, and shows up as a problem. */
export function removeItems(model: EditorModel, items: readonly LevelItem[]): Edit[] {
  const removed = ownedOf(model, items);
  const tables = new Map<string, { file: string; path: JsonPath; value: unknown }>();
  for (const { part, path, name } of removed.flatMap((item) => referencesTo(model, item))) {
    const depth = path.lastIndexOf('links');
    if (depth < 0 || typeof path[depth + 2] !== 'number') continue;
    const [address, flavor] = [{ file: part.pathInFolder, path: path.slice(0, depth + 1) }, String(path[depth + 1])];
    const key = JSON.stringify(address);
    const table = tables.has(key) ? tables.get(key)?.value : model.valueAt(address);
    const kept = asArray(asRecord(table)[flavor]).filter((each) => linkTargetOf(each) !== name);
    tables.set(key, { ...address, value: unlessEmpty(withKey(table, flavor, unlessEmpty(kept))) });
  }
  const homes = removed.flatMap((item) => model.editLocationOf(item) ?? []);
  return [...tables.values(), ...homes.map((home) => ({ ...home, value: undefined }))];
}
