// Adding, renaming, copying and deleting named things, with all that refers to them.
import { nounOf, quote, type Naming, type Path } from '../../rules/language/source-context.ts';
import { centreOf } from '../../space/math/box.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { ID_SETS, type Mention } from '../level/catalogue.ts';
import { moved } from './arrange.ts';
import { itemsOf, recordOf, unlessEmpty, valueAt, withKey, type Edit } from './edit.ts';
import { endOf, openFlavors } from './linking.ts';
import { distinct, nameOfSubject, subjectNamed, type Model, type Subject } from './model.ts';

/** Edits, and the things that they make. */
export interface Making {
  readonly edits: readonly Edit[];
  readonly made: readonly Subject[];
}

/** @param near A point of it. It goes into the paragraph of the nearest thing of its set. */
export function add(model: Model, set: string, wish: string, value: unknown, near?: Vec): Making {
  const name = model.freeName(set, wish);
  const metresTo = (subject: Subject): number => {
    const bounds = model.boundsOf(subject);
    return near && bounds ? distance(near, centreOf(bounds)) : Infinity;
  };
  const neighbours = model.all(set).filter((each) => model.owns(each) && metresTo(each) < Infinity);
  const beside = neighbours.toSorted((a, b) => metresTo(a) - metresTo(b)).at(0)?.key;
  return { edits: [{ file: model.main, path: [set, name], value, beside }], made: [subjectNamed(set, name)] };
}

/** A test for names that mean the subject, or something that it brings. */
export function refersTo(model: Model, subject: Subject): (naming: Naming) => boolean {
  const prefix = `${subject.key}.`;
  return ({ set, key, name }) =>
    (set === subject.set && key === subject.key) ||
    (subject.set === 'places' && name.startsWith(prefix) && model.anchorOf({ set, key }).key === subject.key);
}

/** Every place in the level's own files that names it, or something that it brings. */
export function mentionsOf(model: Model, subject: Subject): Mention[] {
  return model.catalogue.mentions.filter(refersTo(model, subject));
}

/** Why a thing cannot have this name; none if it can. */
export function faultOfName(model: Model, set: string, name: string): string | undefined {
  if (name === '' || name.startsWith('$')) return 'A name cannot be empty, or start with $.';
  return model.isTaken(set, name) ? `The name ${quote(name)} is taken. Give the ${nounOf(set)} another.` : undefined;
}

/** @param root The value of the whole file. */
export function renameAt(file: string, root: unknown, naming: Naming, subject: Subject, name: string): Edit[] {
  const { path, name: old, atKey } = naming;
  const renamed = name + old.slice(nameOfSubject(subject).length);
  if (atKey) return path.at(-1) === old ? [{ file, path, key: renamed }] : [];
  return valueAt(root, path) === old ? [{ file, path, value: renamed }] : [];
}

/** A key lies on the paths of all that is under it, so it must be renamed last. */
export const deepestFirst = (edits: readonly Edit[]): Edit[] => edits.toSorted((a, b) => b.path.length - a.path.length);

function renameMentions(model: Model, subject: Subject, name: string): Edit[] {
  return mentionsOf(model, subject).flatMap((mention) =>
    renameAt(mention.part.inner, mention.part.keys, mention, subject, name),
  );
}

export function rename(model: Model, subject: Subject, name: string): Making {
  const home = model.homeOf(subject);
  if (!home || !model.owns(subject)) return { edits: [], made: [subject] };
  const edits = [...renameMentions(model, subject, name), { ...home, key: name }];
  return { edits: deepestFirst(edits), made: [subjectNamed(subject.set, name)] };
}

const ownedOf = (model: Model, subjects: readonly Subject[]): Subject[] =>
  distinct(subjects.map((subject) => model.anchorOf(subject))).filter((subject) => model.owns(subject));

const startsWith = (path: Path, start: Path): boolean => start.every((step, index) => path[index] === step);

/** Copies that refer to each other as the originals do. */
export function duplicate(model: Model, subjects: readonly Subject[], by: Vec): Making {
  const names = new Set<string>();
  const copies = ownedOf(model, subjects).flatMap((subject) => {
    const home = model.homeOf(subject);
    const name = model.freeName(subject.set, nameOfSubject(subject), names);
    names.add(name);
    return home ? [{ subject, home, name }] : [];
  });
  const renamings = copies.flatMap(({ subject, name }) => renameMentions(model, subject, name));
  const copied = new Set(copies.map(({ subject }) => subject.key));
  const edits = copies.flatMap(({ subject, home, name }): Edit[] => {
    const written = model.valueAt(home);
    const path = [subject.set, name];
    const inside = renamings
      .filter((edit) => edit.file === home.file && startsWith(edit.path, home.path))
      .map((edit) => ({ ...edit, path: [...path, ...edit.path.slice(home.path.length)] }));
    // A key can be in one pocket only, so the copy of a guard does without it.
    const unshared = [...openFlavors(model)].flatMap(([flavor, { cardinality }]) =>
      itemsOf(valueAt(written, ['links', flavor])).flatMap((each, index): Edit[] =>
        cardinality.startsWith('one') && !copied.has(String(endOf(each)))
          ? [{ ...home, path: [...path, 'links', flavor, index], value: undefined }]
          : [],
      ),
    );
    const value =
      ID_SETS.includes(subject.set) && model.boundsOf(subject) ? moved(subject.set, written, { by }) : written;
    return [{ ...home, path, value, beside: nameOfSubject(subject) }, ...inside, ...unshared.toReversed()];
  });
  return { edits, made: copies.map(({ subject, name }) => subjectNamed(subject.set, name)) };
}

/** The links that lead to them go too. Any other reference is left for the author, in the list of problems. */
export function remove(model: Model, subjects: readonly Subject[]): Edit[] {
  const doomed = ownedOf(model, subjects);
  const tables = new Map<string, { file: string; path: Path; value: unknown }>();
  for (const { part, path, name } of doomed.flatMap((subject) => mentionsOf(model, subject))) {
    const depth = path.lastIndexOf('links');
    if (depth < 0 || typeof path[depth + 2] !== 'number') continue;
    const [address, flavor] = [{ file: part.inner, path: path.slice(0, depth + 1) }, String(path[depth + 1])];
    const key = JSON.stringify(address);
    const table = tables.has(key) ? tables.get(key)?.value : model.valueAt(address);
    const kept = itemsOf(recordOf(table)[flavor]).filter((each) => endOf(each) !== name);
    tables.set(key, { ...address, value: unlessEmpty(withKey(table, flavor, unlessEmpty(kept))) });
  }
  const homes = doomed.flatMap((subject) => model.homeOf(subject) ?? []);
  return [...tables.values(), ...homes.map((home) => ({ ...home, value: undefined }))];
}
