import { parse } from 'jsonc-parser';
import { z } from 'zod';
import type { Art } from '../../src/content/art/art.ts';
import { materialSchema } from '../../src/content/art/materials.ts';
import { modelSchema } from '../../src/content/art/models.ts';
import { World, type Entity } from '../../src/ecs/index.ts';
import { Gait, Head, Walker } from '../../src/game/core/character.ts';
import { Carries, Wields } from '../../src/game/core/possession.ts';
import { Model, Pose, Tint } from '../../src/game/core/presentation.ts';
import { Focus } from '../../src/game/interaction/properties.ts';
import { Grip, Tool } from '../../src/game/weapons/properties.ts';
import { Dressed } from '../../src/rules/appearance/apply-appearances.ts';
import { Labelled } from '../../src/rules/appearance/states.ts';
import { TickRecord } from '../../src/rules/record.ts';
import { Switch } from '../../src/rules/traps/properties.ts';
import { Pooled } from '../../src/space/fields/properties.ts';
import { fromAngles } from '../../src/space/math/quaternion.ts';
import { TICK } from '../../src/space/math/time.ts';
import { UP, ZERO, type Vec } from '../../src/space/math/vector.ts';
import { Barrier, Offset, Position, Rotation, Scale, Shape, place } from '../../src/space/placement.ts';
import { Space } from '../../src/space/space.ts';
import { Terrain } from '../../src/space/terrain/terrain.ts';
import { EntityViews } from '../../src/view/entities/entity-views.ts';
import { ModelCache } from '../../src/view/entities/model-cache.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';

type Library = Partial<Record<'materials' | 'models', Record<string, unknown>>>;

const texts = import.meta.glob<string>(['../../assets/{models,art}/*.json', '../../assets/materials.json'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Returns the stock models and materials with any extra models, validated as a level's would be. */
export function artWith(models: Record<string, unknown> = {}): Art {
  const libraries = [...Object.values(texts).map((text) => parse(text) as Library), { models }];
  const entries = (kind: keyof Library): [string, unknown][] =>
    libraries.flatMap((library) => Object.entries(library[kind] ?? {}));
  const name = (kind: string): z.ZodType<string, string> =>
    kind === 'models' || kind === 'materials' ? z.enum(entries(kind).map(([key]) => key)) : z.string();
  const checked = <T>(kind: keyof Library, schema: z.ZodType<T>): Map<string, T> =>
    new Map(Object.entries(z.record(z.string(), schema).parse(Object.fromEntries(entries(kind)))));
  return {
    models: checked('models', modelSchema(name)),
    materials: checked('materials', materialSchema(name)),
    styles: new Map(),
    particles: new Map(),
    sounds: new Map(),
  };
}

/** A World with no systems, and the `EntityViews` that draw it. The test changes the World in place of the game. */
export class ViewHarness {
  readonly world = new World({
    properties: [
      Position,
      Rotation,
      Scale,
      Shape,
      Offset,
      Barrier,
      Model,
      Tint,
      Pose,
      Gait,
      Head,
      Walker,
      Grip,
      Tool,
      Switch,
      Dressed,
      Pooled,
    ],
    flavors: [Carries, Focus, Wields, Labelled],
  });
  readonly space = new Space(this.world, new Terrain([], []));
  readonly record = new TickRecord();
  readonly rules = { overlays: new Map() };
  readonly moon = { direction: UP, brightness: 0 };
  readonly player = this.world.create();
  readonly materials: MaterialLibrary;
  readonly entities: EntityViews;
  tick = 0;

  constructor(art: Art) {
    this.materials = new MaterialLibrary(art);
    this.entities = new EntityViews(this, new ModelCache(art, this.materials), this.materials);
  }

  put(asset: string, at: Vec = ZERO, yaw = 0): Entity {
    const entity = this.world.create();
    this.world.add(entity, Model, { asset });
    place(this.world, entity, at, fromAngles(yaw));
    return entity;
  }

  /** Each tick is followed by one frame. */
  play(ticks = 1, change?: () => void): void {
    for (let played = 0; played < ticks; played++) {
      change?.();
      this.tick++;
      this.entities.afterTick();
      this.entities.update(1, TICK);
    }
  }
}
