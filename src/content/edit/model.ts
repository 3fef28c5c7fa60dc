import { getLocation } from 'jsonc-parser';
import { Id, NOBODY, isType, type Entity, type World } from '../../ecs/index.ts';
import type { Scope } from '../../rules/language/source-context.ts';
import { levelKey, nameOfKey } from '../../rules/names.ts';
import { boundsOf, boxAround, type Box } from '../../space/math/box.ts';
import { fromAngles, type Quat } from '../../space/math/quaternion.ts';
import { ZERO } from '../../space/math/vector.ts';
import { ID_SETS, type Catalogue, type Definition } from '../level/catalogue.ts';
import type { Mission } from '../level/load-level.ts';
import { Survey } from '../lint/survey.ts';
import type { Problem } from '../problems.ts';
import { valueAt, type Address } from './edit.ts';

/** One named thing of a level: a room, an entity, a type, an event and so on. */
export interface Subject {
  readonly set: string;
  readonly key: string;
}

export const isSame = (a: Subject | undefined, b: Subject | undefined): boolean =>
  a?.set === b?.set && a?.key === b?.key;
export const distinct = (subjects: readonly Subject[]): Subject[] => [
  ...new Map(subjects.map((subject) => [`${subject.set} ${subject.key}`, subject])).values(),
];
export const nameOfSubject = ({ set, key }: Subject): string => (ID_SETS.includes(set) ? key : nameOfKey(key));
/** What a thing that the level defines under this name will be. */
export const subjectNamed = (set: string, name: string): Subject => ({
  set,
  key: ID_SETS.includes(set) ? name : levelKey(name),
});

/** A level as the editor reads it: what its files say, what that comes to, and where each thing can be changed. It may have errors. */
export class Model {
  readonly survey: Survey;
  readonly world: World;
  readonly catalogue: Catalogue;
  readonly main: string;
  private readonly bounds = new Map<string, Box | undefined>();

  constructor(readonly mission: Mission) {
    this.survey = new Survey(mission);
    this.world = this.survey.world;
    this.catalogue = mission.catalogue;
    this.main = mission.bundle.main;
  }

  all(set: string): Subject[] {
    return this.catalogue.definitions(set).map(({ key }) => ({ set, key }));
  }

  definitionOf({ set, key }: Subject): Definition | undefined {
    return this.catalogue.find(set, key);
  }

  /** Whether the level or a library of its own defines it by that name, so that it can be renamed or deleted. */
  owns(subject: Subject): boolean {
    const definition = this.definitionOf(subject);
    return definition !== undefined && definition.part.kind !== 'stock' && !definition.placedBy;
  }

  /** Where changes to it are written: its definition, a patch of a stock type, or the `changes` of the place that brought it. */
  homeOf(subject: Subject): Address | undefined {
    const definition = this.definitionOf(subject);
    if (!definition) return undefined;
    const { part, site, placedBy, name } = definition;
    if (this.owns(subject)) return { file: part.inner, path: site.path };
    if (subject.set === 'types') return { file: this.main, path: ['patches', name] };
    if (subject.set !== 'entities' || placedBy?.site.path[0] !== 'places') return undefined;
    return { file: this.main, path: [...placedBy.site.path, 'changes', ...site.path.slice(-1)] };
  }

  /** The names that hold at its home. */
  scopeOf(subject: Subject | undefined): Scope {
    const own = subject?.set === 'events' ? this.catalogue.scopes.get(`event ${subject.key}`) : undefined;
    return own ?? this.mission.scope;
  }

  valueAt({ file, path }: Address): unknown {
    return valueAt(this.catalogue.parts.find(({ kind, inner }) => kind !== 'stock' && inner === file)?.keys, path);
  }

  /** What the level says of it at its home. */
  writtenOf(subject: Subject): unknown {
    const home = this.homeOf(subject);
    return home && this.valueAt(home);
  }

  /** `NOBODY` unless it is an entity or a type. */
  holderOf({ set, key }: Subject): Entity {
    return set === 'entities' ? this.world.named(key) : set === 'types' ? this.world.type(key) : NOBODY;
  }

  subjectOf(holder: Entity): Subject {
    return { set: isType(holder) ? 'types' : 'entities', key: this.world.get(holder, Id.text) };
  }

  /** What must be moved to move it: itself, or the level's place that brought it. */
  anchorOf(subject: Subject): Subject {
    if (!this.definitionOf(subject)?.placedBy) return subject;
    const name = nameOfSubject(subject);
    return this.all('places').findLast((place) => this.owns(place) && name.startsWith(`${place.key}.`)) ?? subject;
  }

  /** The rooms, solids and entities that a place brings; for anything else, itself. */
  partsOf(subject: Subject): Subject[] {
    if (subject.set !== 'places') return [subject];
    const isPart = (part: Subject): boolean => part.key.startsWith(`${subject.key}.`) && !this.owns(part);
    return ['rooms', 'solids', 'entities'].flatMap((set) => this.all(set).filter(isPart));
  }

  /** None for what has no place in the world, as with a type or what is in a pocket. */
  boundsOf(subject: Subject): Box | undefined {
    const key = `${subject.set} ${subject.key}`;
    if (!this.bounds.has(key)) this.bounds.set(key, this.measure(subject));
    return this.bounds.get(key);
  }

  /** How a solid is turned about the middle of its bounds. None if it is not, and for anything else. */
  turnOf({ set, key }: Subject): Quat | undefined {
    const solid = set === 'solids' ? this.mission.terrain.solids.find(({ id }) => id === key) : undefined;
    return solid && (solid.yaw || solid.pitch || solid.roll)
      ? fromAngles(solid.yaw, solid.pitch, solid.roll)
      : undefined;
  }

  /** A name like this one that nothing in its set has yet. */
  freeName(set: string, wish: string, taken: ReadonlySet<string> = new Set()): string {
    const stem = wish.replace(/(?<=\D)\d+$/, '');
    const isFree = (name: string): boolean => !taken.has(name) && !this.isTaken(set, name);
    let number = 2;
    if (isFree(wish)) return wish;
    while (!isFree(stem + number)) number++;
    return stem + number;
  }

  isTaken(set: string, name: string): boolean {
    return (ID_SETS.includes(set) ? ID_SETS : [set]).some((each) => this.mission.scope.keys(each).has(name));
  }

  /** The named thing in whose text a problem lies. */
  culpritOf({ file, line, column }: Problem): Subject | undefined {
    const document = this.catalogue.parts.findLast((part) => part.document.file === file)?.document;
    if (!document) return undefined;
    const [set, name, inside, inner] = getLocation(document.text, document.offsetAt(line, column) + 1).path.map(String);
    const suspects = [
      ...(set === 'places' && inside === 'changes' ? [{ set: 'entities', key: `${name}.${inner}` }] : []),
      set === 'patches' ? { set: 'types', key: name } : subjectNamed(set, name),
    ];
    return suspects.find((subject) => this.definitionOf(subject));
  }

  private measure(subject: Subject): Box | undefined {
    const { set, key } = subject;
    const { terrain, bodies } = this.survey.space;
    if (set === 'rooms') return terrain.rooms.all.find(({ id }) => id === key)?.box;
    if (set === 'solids') return terrain.solids.find(({ id }) => id === key)?.box;
    const entity = this.holderOf(subject);
    if (set === 'entities') return this.survey.holderOf(entity) ? undefined : bodies.of(entity)?.bounds;
    if (set !== 'places') return undefined;
    const origin = this.catalogue.scopes.get(`place ${key}`)?.frame.at;
    return boxRound(this.partsOf(subject).map((part) => this.boundsOf(part))) ?? (origin && boxAround(origin, ZERO));
  }
}

export function boxRound(boxes: readonly (Box | undefined)[]): Box | undefined {
  const corners = boxes.flatMap((box) => (box ? [box.min, box.max] : []));
  return corners.length > 0 ? boundsOf(corners) : undefined;
}
