import { HasMeta, type Entity } from '../../ecs/index.ts';
import { Dressed } from '../../rules/appearance/apply-appearances.ts';
import type { Body } from '../../space/collision/body.ts';
import { Position } from '../../space/placement.ts';
import { Helpless } from '../core/character.ts';
import { Emitter, Model } from '../core/presentation.ts';
import type { ReadonlyGame } from '../core/readonly-game.ts';
import { isMadeOfCells } from '../fluids/matter.ts';
import { Health } from '../health/health.ts';
import { lampPosition } from '../light/light-model.ts';
import { Light } from '../light/properties.ts';
import { Flight } from '../missiles/missiles.ts';
import { Alert, Aware } from '../senses/properties.ts';
import { SAMPLE_TICKS, type PredictedEvent, type PredictedEventKind } from './prediction.ts';

/** A sample of the world's state, in generic terms that hold for any level's own types. */
interface Sample {
  /** Pools, clouds and fires are left out, and so have no events. `FieldRecorder` follows their cells. */
  readonly bodies: ReadonlyMap<Entity, Body>;
  /** The entities that are drawn, as opposed to invisible markers and bursts. */
  readonly visible: ReadonlySet<Entity>;
  readonly lights: ReadonlyMap<Entity, Pick<PredictedEvent, 'at' | 'colour'>>;
  readonly overlays: ReadonlyMap<Entity, readonly Entity[]>;
  readonly health: ReadonlyMap<Entity, number>;
  readonly helpless: ReadonlySet<Entity>;
  readonly alerts: ReadonlyMap<Entity, number>;
  readonly flying: ReadonlySet<Entity>;
}

function table<T>(entities: readonly Entity[], valueOf: (entity: Entity) => T | undefined): Map<Entity, T> {
  const values = new Map<Entity, T>();
  for (const entity of entities) {
    const value = valueOf(entity);
    if (value !== undefined) values.set(entity, value);
  }
  return values;
}

function takeSample({ world, space, rules }: ReadonlyGame): Sample {
  const metasOf = (entity: Entity): Entity[] => world.links(HasMeta).targets(entity);
  return {
    bodies: table(world.all(Position), (entity) =>
      isMadeOfCells(world, entity) ? undefined : space.bodies.of(entity),
    ),
    visible: new Set([...world.all(Model), ...world.all(Emitter), ...world.all(Dressed)]),
    lights: table(world.all(Light), (entity) => {
      const at = world.get(entity, Light.on) ? lampPosition(space, entity) : undefined;
      const share = (channel: 'red' | 'green' | 'blue'): number => world.get(entity, Light[channel]);
      return at && { at, colour: [share('red'), share('green'), share('blue')] as const };
    }),
    overlays: table(world.all(Dressed), (entity) => metasOf(entity).filter((meta) => rules.overlays.has(meta))),
    health: table(world.all(Health), (entity) => world.get(entity, Health.points)),
    helpless: new Set(world.all(Helpless)),
    alerts: table(world.all(Alert), (entity) => world.get(entity, Alert.meter)),
    flying: new Set(world.all(Flight)),
  };
}

/** Finds the events of a prediction, by comparing each sample of the world with the one before. */
export class ChangeDetector {
  private readonly detected = new Map<string, PredictedEvent>();
  private sample: Sample;

  constructor(private readonly game: ReadonlyGame) {
    this.sample = takeSample(game);
  }

  get events(): PredictedEvent[] {
    return [...this.detected.values()];
  }

  afterTick(after: number): void {
    const { rules, record } = this.game;
    // A missile may be destroyed in the tick that it hits, so only its `Impact` delivery says where it landed.
    for (const { stimulus, via, receiver, to } of record.deliveries) {
      if (stimulus !== rules.types.Impact || via !== 'missile' || !to) continue;
      const bounds = { min: to, max: to };
      this.detected.set(`lands ${receiver}`, { kind: 'lands', entity: receiver, after, at: to, bounds });
    }
    if (after % SAMPLE_TICKS === 0) this.compare(after);
  }

  private compare(after: number): void {
    const { world, rules, player } = this.game;
    const [was, now] = [this.sample, takeSample(this.game)];
    this.sample = now;
    const report = (kind: PredictedEventKind, entity: Entity, details?: Partial<PredictedEvent>): void => {
      const body = now.bodies.get(entity) ?? was.bodies.get(entity);
      const key = `${kind} ${entity}`;
      if (body && !this.detected.has(key))
        this.detected.set(key, { kind, entity, after, at: body.middle, bounds: body.bounds, ...details });
    };

    for (const [entity, light] of now.lights)
      if (!was.lights.has(entity)) report(world.get(entity, Emitter.on) ? 'burns' : 'shines', entity, light);
    for (const [entity, light] of was.lights) {
      const wasBrief = this.detected.has(`burns ${entity}`) || this.detected.has(`shines ${entity}`);
      if (!now.lights.has(entity) && !wasBrief) report('darkens', entity, { at: light.at });
    }
    for (const [entity, metas] of now.overlays) {
      const gained = metas.find((meta) => !was.overlays.get(entity)?.includes(meta));
      const look = gained === undefined ? undefined : rules.overlays.get(gained)?.look;
      if (look) report('alters', entity, { colour: look.outline ?? look.tint });
    }
    for (const [entity, points] of was.health) {
      if ((now.health.get(entity) ?? points) < points) report('hurt', entity);
    }
    for (const entity of now.helpless) if (!was.helpless.has(entity)) report('felled', entity);
    for (const [entity, meter] of now.alerts) {
      const aware = world.links(Aware);
      const sees = meter > 0 && aware.get(aware.find(entity, player), Aware.inSight);
      if (sees) report(meter < 1 ? 'glimpses' : 'notices', entity);
      else if (Math.floor(meter) > Math.floor(was.alerts.get(entity) ?? 0)) report('stirs', entity);
    }
    for (const entity of now.bodies.keys())
      if (!was.bodies.has(entity) && now.visible.has(entity) && !now.flying.has(entity)) report('appears', entity);
    for (const entity of was.bodies.keys())
      if (!now.bodies.has(entity) && was.visible.has(entity) && !was.flying.has(entity)) report('vanishes', entity);
  }
}
