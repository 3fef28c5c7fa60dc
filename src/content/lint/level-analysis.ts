import { NOBODY, World, type Entity } from '../../ecs/index.ts';
import { createSpace } from '../../game/core/level.ts';
import { Contains, Wears } from '../../game/core/possession.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import type { Space } from '../../space/space.ts';
import { isStock, type Definition, type SourceValue } from '../level/catalogue.ts';
import type { Mission } from '../level/load-level.ts';

type SourcePosition = Pick<SourceValue, 'part' | 'site'>;

export interface LintWarning {
  readonly at: SourcePosition;
  readonly message: string;
}

/** The JSON of an effect or a source in the level or one of its libraries. */
export interface Clause extends SourcePosition {
  readonly keys: Record<string, unknown>;
  /** The type or the entity that it is written on; `NOBODY` in an event or a tree. */
  readonly holder: Entity;
}

/** One layer of a type's or an entity's traits: its definition, a patch, or a placement's change to it. */
export interface TraitLayer extends SourceValue {
  readonly holder: Entity;
  readonly isStock: boolean;
}

/** Finds the effects and sources in a JSON value, at any depth. */
export function clausesIn({ written, site, part }: SourceValue, holder: Entity): Clause[] {
  const isClause = isRecord(written) && ('do' in written || 'via' in written);
  const members: [string | number, unknown][] = Array.isArray(written)
    ? [...written.entries()]
    : isRecord(written)
      ? Object.entries(written)
      : [];
  const inner = members.flatMap(([step, value]) =>
    typeof value === 'object' ? clausesIn({ written: value, site: site.at(step), part }, holder) : [],
  );
  return isClause ? [{ keys: written, site, part, holder }, ...inner] : inner;
}

/**
 * A level's initial state, indexed for the design checks and the editor. It has the entities of every difficulty, and
 * no rule has run.
 */
export class LevelAnalysis {
  readonly world: World;
  readonly space: Space;
  readonly entities: ReadonlyMap<Entity, Definition>;
  readonly layers: readonly TraitLayer[];
  readonly clauses: readonly Clause[];
  /** The first `PlayerStart`. */
  readonly start: Entity | undefined;
  private readonly targets = new Map<string, Set<Entity>>();

  constructor(readonly mission: Mission) {
    const { catalogue, declarations, origin, rules } = mission;
    const world = new World(declarations);
    world.restore(origin.root);
    this.world = world;
    this.space = createSpace(world, mission);
    this.entities = new Map(catalogue.definitions('entities').map((each) => [world.named(each.key), each]));
    this.start = [...this.entities.keys()].find((entity) => world.is(entity, rules.types.PlayerStart));
    const layer = ({ written, site, part }: SourceValue, holder: Entity, isStock = false): TraitLayer => ({
      written,
      site,
      part,
      holder,
      isStock,
    });
    this.layers = [
      ...catalogue.definitions('types').map((type) => layer(type, world.type(type.key), isStock(type))),
      ...[...this.entities].flatMap(([entity, definition]) =>
        [definition, definition.placedBy?.change].flatMap((each) => (each ? [layer(each, entity)] : [])),
      ),
      ...catalogue.patches.map((patch) => layer(patch, world.type(patch.name))),
    ];
    const scripts = ['events', 'behaviours'].flatMap((set) => catalogue.definitions(set));
    this.clauses = [
      ...this.layers.filter((each) => !each.isStock).flatMap((each) => clausesIn(each, each.holder)),
      ...scripts.filter((each) => !isStock(each)).flatMap((each) => clausesIn(each, NOBODY)),
    ];
  }

  /** The level's own effects of these kinds. */
  effects(...kinds: string[]): Clause[] {
    return this.clauses.filter(({ keys }) => kinds.some((kind) => keys.do === kind));
  }

  /** The entity whose id is the value of `key`, or `NOBODY` for a pronoun, a selector or anything else. */
  entityAt({ keys, site }: Clause, key: string): Entity {
    const id = typeof keys[key] === 'string' ? site.scope.keys('entities').get(keys[key]) : undefined;
    return id === undefined ? NOBODY : this.world.named(id);
  }

  /** The entity that an effect is aimed at, or the type whose instances aim it at themselves. `NOBODY` if unknown. */
  targetOf(clause: Clause): Entity {
    const { target = '$self' } = clause.keys;
    return target === '$self' ? clause.holder : this.entityAt(clause, 'target');
  }

  typeAt({ keys, site }: Clause, key: string): Entity {
    const name = typeof keys[key] === 'string' ? site.scope.keys('types').get(keys[key]) : undefined;
    return name === undefined ? NOBODY : this.world.type(name);
  }

  /** Whether one of the level's effects of these kinds targets the entity by id. */
  isTarget(entity: Entity, ...kinds: string[]): boolean {
    return kinds.some((kind) => {
      const targets =
        this.targets.get(kind) ?? new Set(this.effects(kind).map((each) => this.entityAt(each, 'target')));
      this.targets.set(kind, targets);
      return targets.has(entity);
    });
  }

  /** Whether one of the level's effects can create an entity of this type. */
  canCreate(type: Entity): boolean {
    return this.effects('give', 'spawn', 'become', 'drop', 'pour').some((each) =>
      this.world.is(this.typeAt(each, 'type'), type),
    );
  }

  /** The entity that contains or wears this one, or `NOBODY`. */
  containerOf(entity: Entity): Entity {
    return this.world.links(Contains).origin(entity) || this.world.links(Wears).origin(entity);
  }

  /** The entity's id in quotes, for a message. */
  nameOf(entity: Entity): string {
    return JSON.stringify(this.entities.get(entity)?.name);
  }

  /** Makes a warning at each entity for which `messageFor` returns a message. */
  warnEachEntity(messageFor: (entity: Entity) => string | undefined): LintWarning[] {
    return [...this.entities].flatMap(([entity, at]) => {
      const message = messageFor(entity);
      return message === undefined ? [] : [{ at, message }];
    });
  }
}
