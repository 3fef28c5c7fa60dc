import { NOBODY, World, type Entity } from '../../ecs/index.ts';
import { Contains, Wears } from '../../game/inventory/properties.ts';
import { isRecord } from '../../rules/language/site.ts';
import { Space } from '../../space/space.ts';
import { isStock, type Definition, type Passage } from '../level/catalogue.ts';
import type { Mission } from '../level/load-level.ts';

/** Where something stands in a file. */
type Source = Pick<Passage, 'part' | 'site'>;

export interface Warning {
  readonly at: Source;
  readonly message: string;
}

/** An effect or a source that the level or one of its libraries wrote. */
export interface Clause extends Source {
  readonly keys: Record<string, unknown>;
}

const SETS_WITH_RULES = ['types', 'entities', 'events', 'behaviours'];

/** A level as it was written, with the things of every difficulty and before any rule has run. */
export class Survey {
  readonly world: World;
  readonly space: Space;
  readonly entities: ReadonlyMap<Entity, Definition>;
  readonly clauses: Clause[] = [];
  /** The first `PlayerStart`. */
  readonly start: Entity | undefined;
  private readonly targets = new Map<string, Set<Entity>>();

  constructor(readonly mission: Mission) {
    const { catalogue, declarations, origin, terrain, book } = mission;
    const world = new World(declarations);
    world.restore(origin.root);
    this.world = world;
    this.space = new Space(world, terrain);
    this.entities = new Map(catalogue.definitions('entities').map((each) => [world.named(each.key), each]));
    this.start = [...this.entities.keys()].find((entity) => world.is(entity, book.types.PlayerStart));
    for (const definition of SETS_WITH_RULES.flatMap((set) => catalogue.definitions(set))) {
      if (!isStock(definition)) this.gather(definition);
      if (definition.placedBy?.change) this.gather(definition.placedBy.change);
    }
    for (const patch of catalogue.patches) this.gather(patch);
  }

  /** The level's own effects of these kinds. */
  effects(...kinds: string[]): Clause[] {
    return this.clauses.filter(({ keys }) => kinds.some((kind) => keys.do === kind));
  }

  /** The entity whose id stands at that key; `NOBODY` for a pronoun, a selector or anything else. */
  entityAt({ keys, site }: Clause, key: string): Entity {
    const id = typeof keys[key] === 'string' ? site.scope.keys('entities').get(keys[key]) : undefined;
    return id === undefined ? NOBODY : this.world.named(id);
  }

  typeAt({ keys, site }: Clause, key: string): Entity {
    const name = typeof keys[key] === 'string' ? site.scope.keys('types').get(keys[key]) : undefined;
    return name === undefined ? NOBODY : this.world.type(name);
  }

  /** Whether an effect of the level, of one of these kinds, has it as its target by id. */
  isTarget(entity: Entity, ...kinds: string[]): boolean {
    return kinds.some((kind) => {
      const targets =
        this.targets.get(kind) ?? new Set(this.effects(kind).map((each) => this.entityAt(each, 'target')));
      this.targets.set(kind, targets);
      return targets.has(entity);
    });
  }

  /** Whether an effect of the level can bring one of that type into play. */
  makes(type: Entity): boolean {
    return this.effects('give', 'spawn', 'become').some((each) => this.world.is(this.typeAt(each, 'type'), type));
  }

  /** Who contains or wears it; `NOBODY` if it stands by itself. */
  holderOf(entity: Entity): Entity {
    return this.world.links(Contains).origin(entity) || this.world.links(Wears).origin(entity);
  }

  /** Its id in quotes, for a message. */
  nameOf(entity: Entity): string {
    return JSON.stringify(this.entities.get(entity)?.name);
  }

  /** A warning at each entity of which `faultOf` has something to say. */
  eachEntity(faultOf: (entity: Entity) => string | undefined): Warning[] {
    return [...this.entities].flatMap(([entity, at]) => {
      const message = faultOf(entity);
      return message === undefined ? [] : [{ at, message }];
    });
  }

  private gather({ written, site, part }: Passage): void {
    if (isRecord(written) && ('do' in written || 'via' in written)) this.clauses.push({ keys: written, site, part });
    const inner = Array.isArray(written) ? written.entries() : isRecord(written) ? Object.entries(written) : [];
    for (const [step, value] of inner)
      if (typeof value === 'object') this.gather({ written: value, site: site.at(step), part });
  }
}
