import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { IsA, isType, type Entity } from '../../../ecs/index.ts';
import { ROOTS, nameOf } from '../../../rules/names.ts';
import type { EditorPanelProps } from './parts.tsx';
import { SearchBox, matchesSearch } from './search.tsx';

/** Shows the type hierarchy with instance counts. Types that the level defines or patches are highlighted. */
export function TypeTree({ workspace, model }: EditorPanelProps): JSX.Element {
  const [search, setSearch] = useState('');
  const [toggled, setToggled] = useState<readonly string[]>([]);
  const { world, analysis } = model;
  const counts = new Map<Entity, number>();
  for (const entity of analysis.entities.keys())
    for (const type of world.lineage(entity).order) counts.set(type, (counts.get(type) ?? 0) + 1);
  const parents = world.links(IsA);
  const childrenOf = (type: Entity): Entity[] =>
    parents
      .to(type)
      .map((link) => parents.source(link))
      .filter(isType)
      .toSorted((a, b) => nameOf(world, a).localeCompare(nameOf(world, b)));
  const selected = workspace.selection.map((subject) => model.holderOf(subject)).filter(isType);

  const branch = (type: Entity, depth: number): JSX.Element[] => {
    const [subject, name, children] = [model.itemOf(type), nameOf(world, type), childrenOf(type)];
    const leadsToSelection = selected.some((each) => each !== type && world.inheritance.descends(each, type));
    const isToggled = toggled.includes(subject.key);
    const isOpen = search !== '' || leadsToSelection !== isToggled;
    const below = isOpen ? children.flatMap((child) => branch(child, depth + 1)) : [];
    if (!matchesSearch(search, name) && below.length === 0) return [];
    const toggle = (): void =>
      setToggled(isToggled ? toggled.filter((key) => key !== subject.key) : [...toggled, subject.key]);
    const row = (
      <div class="branch" key={subject.key} style={{ paddingLeft: `${depth * 0.9}em` }}>
        <button
          type="button"
          class="twig"
          aria-label={`Subtypes of ${name}`}
          aria-expanded={isOpen}
          disabled={children.length === 0}
          onClick={toggle}
        />
        <button
          type="button"
          class={model.writtenOf(subject) === undefined ? undefined : 'own'}
          aria-pressed={workspace.isSelected(subject)}
          onClick={() => workspace.select([subject])}
        >
          {name} <small>{counts.get(type)}</small>
        </button>
      </div>
    );
    return [row, ...below];
  };
  return (
    <>
      <SearchBox text={search} change={setSearch} />
      <div class="listing">{ROOTS.flatMap((root) => branch(world.type(root), 0))}</div>
    </>
  );
}
