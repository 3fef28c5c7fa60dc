import { getLocation } from 'jsonc-parser';
import { Id, NOBODY, isType, type Entity, type World } from '../../ecs/index.ts';
import type { Scope } from '../../rules/language/source-context.ts';
import { levelKey, nameOfKey } from '../../rules/names.ts';
import type { Hull } from '../../space/collision/hull.ts';
import { boundsOf, boxAround, type Box } from '../../space/math/box.ts';
import { ZERO } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { ID_SETS, type Catalogue, type Definition } from '../level/catalogue.ts';
import type { Mission } from '../level/load-level.ts';
import { LevelAnalysis } from '../lint/level-analysis.ts';
import type { Problem } from '../problems.ts';
import { valueAt, type JsonLocation } from './edit.ts';

/** Identifies one named item of a level: a room, an entity, a type, an event and so on. */
export interface LevelItem {
  readonly set: string;
  readonly key: string;
}

export const isSameItem = (a: LevelItem | undefined, b: LevelItem | undefined): boolean =>
  a?.set === b?.set && a?.key === b?.key;
export const distinctItems = (items: readonly LevelItem[]): LevelItem[] => [
  ...new Map(items.map((item) => [`${item.set} ${item.key}`, item])).values(),
];
export const nameOfItem = ({ set, key }: LevelItem): string => (ID_SETS.includes(set) ? key : nameOfKey(key));
/** The item that a definition with this name in the level would be. */
export const itemNamed = (set: string, name: string): LevelItem => ({
  set,
  key: ID_SETS.includes(set) ? name : levelKey(name),
});

/**
 * The editor's read-only view of a level: its JSON, what that compiles to, and where each item is edited. The level may
 * have errors.
 */
export class EditorModel {
  readonly analysis: LevelAnalysis;
  readonly world: World;
  readonly catalogue: Catalogue;
  readonly main: string;
  private readonly bounds = new Map<string, Box | undefined>();
  private roomsById: Map<string, Room> | undefined;
  private piecesById: Map<string, Hull[]> | undefined;

  constructor(readonly mission: Mission) {
    this.analysis = new LevelAnalysis(mission);
    this.world = this.analysis.world;
    this.catalogue = mission.catalogue;
    this.main = mission.bundle.main;
  }

  all(set: string): LevelItem[] {
    return this.catalogue.definitions(set).map(({ key }) => ({ set, key }));
  }

  definitionOf({ set, key }: LevelItem): Definition | undefined {
    return this.catalogue.find(set, key);
  }

  /** Whether the level or one of its libraries defines the item directly, so that it can be renamed or deleted. */
  owns(item: LevelItem): boolean {
    const definition = this.definitionOf(item);
    return definition !== undefined && definition.part.kind !== 'stock' && !definition.placedBy;
  }

  /**
   * Where edits to an item are written: its definition, a patch of a stock type, or the `changes` of the placement that
   * made it.
   */
  editLocationOf(item: LevelItem): JsonLocation | undefined {
    const definition = this.definitionOf(item);
    if (!definition) return undefined;
    const { part, site, placedBy, name } = definition;
    if (this.owns(item)) return { file: part.pathInFolder, path: site.path };
    if (item.set === 'types') return { file: this.main, path: ['patches', name] };
    if (item.set !== 'entities' || placedBy?.site.path[0] !== 'places') return undefined;
    return { file: this.main, path: [...placedBy.site.path, 'changes', ...site.path.slice(-1)] };
  }

  /** The scope in which names are resolved at the item's edit location. */
  scopeOf(item: LevelItem | undefined): Scope {
    const own = item?.set === 'events' ? this.catalogue.scopes.get(`event ${item.key}`) : undefined;
    return own ?? this.mission.scope;
  }

  valueAt({ file, path }: JsonLocation): unknown {
    return valueAt(
      this.catalogue.parts.find(({ kind, pathInFolder }) => kind !== 'stock' && pathInFolder === file)?.keys,
      path,
    );
  }

  /** The JSON at the item's edit location. */
  writtenOf(item: LevelItem): unknown {
    const home = this.editLocationOf(item);
    return home && this.valueAt(home);
  }

  /** The item's entity or type in the World, or `NOBODY` for any other kind of item. */
  holderOf({ set, key }: LevelItem): Entity {
    return set === 'entities' ? this.world.named(key) : set === 'types' ? this.world.type(key) : NOBODY;
  }

  itemOf(holder: Entity): LevelItem {
    return { set: isType(holder) ? 'types' : 'entities', key: this.world.get(holder, Id.text) };
  }

  /** The item to move in order to move this one: itself, or the top-level placement or the scattered entity that made it. */
  anchorOf(item: LevelItem): LevelItem {
    if (!this.definitionOf(item)?.placedBy) return item;
    const name = nameOfItem(item);
    const madeIt = (maker: LevelItem): boolean => name.startsWith(`${maker.key}.`) && this.owns(maker);
    return this.all('places').findLast(madeIt) ?? this.all('entities').findLast(madeIt) ?? item;
  }

  /** The rooms, solids and entities that a placement makes. Any other item contains only itself. */
  contentsOf(item: LevelItem): LevelItem[] {
    if (item.set !== 'places') return [item];
    const isPart = (part: LevelItem): boolean => part.key.startsWith(`${item.key}.`) && !this.owns(part);
    return ['rooms', 'solids', 'entities'].flatMap((set) => this.all(set).filter(isPart));
  }

  /** Undefined for an item with no position in the world, such as a type or an entity in an inventory. */
  boundsOf(item: LevelItem): Box | undefined {
    const key = `${item.set} ${item.key}`;
    if (!this.bounds.has(key)) this.bounds.set(key, this.measure(item));
    return this.bounds.get(key);
  }

  roomOf({ set, key }: LevelItem): Room | undefined {
    this.roomsById ??= new Map(this.mission.terrain.rooms.all.map((room) => [room.id, room]));
    return set === 'rooms' ? this.roomsById.get(key) : undefined;
  }

  /** The convex pieces of a solid. A ground has none, and nor has any other item. */
  piecesOf({ set, key }: LevelItem): readonly Hull[] {
    if (!this.piecesById) {
      this.piecesById = new Map(this.mission.terrain.solids.map(({ id }) => [id, []]));
      for (const { hull, solid } of this.mission.terrain.pieces) this.piecesById.get(solid?.id ?? '')?.push(hull);
    }
    return (set === 'solids' ? this.piecesById.get(key) : undefined) ?? [];
  }

  /** An unused name in the set: `preferred`, or the same with another number at its end. */
  freeName(set: string, preferred: string, taken: ReadonlySet<string> = new Set()): string {
    const stem = preferred.replace(/(?<=\D)\d+$/, '');
    const isFree = (name: string): boolean => !taken.has(name) && !this.isTaken(set, name);
    let number = 2;
    if (isFree(preferred)) return preferred;
    while (!isFree(stem + number)) number++;
    return stem + number;
  }

  isTaken(set: string, name: string): boolean {
    return (ID_SETS.includes(set) ? ID_SETS : [set]).some((each) => this.mission.scope.keys(each).has(name));
  }

  /** The item whose JSON contains a problem's position. */
  itemAtProblem({ file, line, column }: Problem): LevelItem | undefined {
    const document = this.catalogue.parts.findLast((part) => part.document.file === file)?.document;
    if (!document) return undefined;
    const [set, name, inside, inner] = getLocation(document.text, document.offsetAt(line, column) + 1).path.map(String);
    const candidates = [
      ...(set === 'places' && inside === 'changes' ? [{ set: 'entities', key: `${name}.${inner}` }] : []),
      set === 'patches' ? { set: 'types', key: name } : itemNamed(set, name),
    ];
    return candidates.find((item) => this.definitionOf(item));
  }

  private measure(item: LevelItem): Box | undefined {
    const { set, key } = item;
    const { terrain, bodies } = this.analysis.space;
    if (set === 'rooms') return this.roomOf(item)?.bounds;
    if (set === 'solids') {
      const grounds = terrain.grounds.filter(({ solid }) => solid.id === key);
      return unionOfBoxes([...this.piecesOf(item), ...grounds].map(({ bounds }) => bounds));
    }
    const entity = this.holderOf(item);
    if (set === 'entities') return this.analysis.containerOf(entity) ? undefined : bodies.of(entity)?.bounds;
    if (set !== 'places') return undefined;
    const origin = this.catalogue.scopes.get(`place ${key}`)?.frame.at;
    return (
      unionOfBoxes(this.contentsOf(item).map((part) => this.boundsOf(part))) ?? (origin && boxAround(origin, ZERO))
    );
  }
}

export function unionOfBoxes(boxes: readonly (Box | undefined)[]): Box | undefined {
  const corners = boxes.flatMap((box) => (box ? [box.min, box.max] : []));
  return corners.length > 0 ? boundsOf(corners) : undefined;
}
