import { setUp, type Entity, type World } from '../../ecs/index.ts';
import { OnlyOn } from '../../game/story/difficulty.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Keys } from '../../rules/language/form.ts';
import { compileArgs, failMissingKey } from '../../rules/language/keyed.ts';
import { isRecord, wrongKind, type SourceContext } from '../../rules/language/source-context.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';
import { MAX_ENTITIES } from '../../rules/objects.ts';
import { pointFromFrame } from '../../space/math/frame.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { multiply, raise, vec, type Vec } from '../../space/math/vector.ts';
import { Scale, place } from '../../space/placement.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { Catalogue } from './catalogue.ts';
import { readKey, reportUnknownKeys, type SourceObject } from './read-keys.ts';
import { difficulties } from './read-objectives.ts';
import { GROUNDING_ARGS, groundAt, scatterEntities } from './scatter.ts';
import { CHANGE_KEYS, TRAIT_KEYS, TYPE_KEYS } from './trait-keys.ts';
import type { TraitWriter } from './traits.ts';

export const angle = arg.withDefault(arg.constant(-1e6, 1e6), 0);
export const TURN_ARGS = {
  yaw: arg.explained(
    'Rotation in degrees about the vertical axis. 0 faces −z, and a positive angle turns left.',
    angle,
  ),
  pitch: arg.explained('Rotation in degrees about its x axis.', angle),
  roll: arg.explained('Rotation in degrees about its z axis.', angle),
};

const factor = arg.constant(Scale.x.min, Scale.x.max);
const scaleArg: Arg<Vec> = {
  shape: 'number or [x, y, z]',
  form: either(factor.form, { is: 'list', of: factor.form, length: 3 }),
  compile(written, site) {
    const factors = Array.isArray(written)
      ? arg.listOf(factor).compile(written, site)
      : Array<number>(3).fill(factor.compile(written, site));
    return factors.length === 3
      ? vec(factors[0], factors[1], factors[2])
      : site.fail(wrongKind('a number or [x, y, z]', written));
  },
};

const SPAWN_ARGS = {
  at: arg.explained(
    'Its position in metres, with y up. Most entities stand on this point; some are centred on it.',
    arg.withDefault(arg.triple, [0, 0, 0]),
  ),
  ...TURN_ARGS,
  onGround: GROUNDING_ARGS.onGround,
  scale: arg.explained('Stretches its body and its model: one factor, or one for each axis.', arg.optional(scaleArg)),
  difficulty: arg.explained(
    'The difficulties on which the entity exists. The default is all of them.',
    arg.optional(difficulties),
  ),
};

const entityType = arg.explained("The entity's type.", arg.type('Object'));

export const ENTITY_KEYS: Keys = { is: entityType, ...SPAWN_ARGS, scatter: GROUNDING_ARGS.scatter, ...TRAIT_KEYS };

function layerOf(written: unknown, site: SourceContext, known: Keys): SourceObject {
  const layer = { keys: isRecord(written) ? written : {}, site };
  reportUnknownKeys(layer, known);
  return layer;
}

/** Writes each type's traits into the World, followed by the patches to it. */
export function writeTypes(catalogue: Catalogue, world: World, traits: TraitWriter): void {
  const patches = new Map<string, SourceObject[]>();
  for (const { name, written, site } of catalogue.patches) {
    site.attempt(() => {
      const key = site.word(catalogue.stockScope.keys('types'), 'stock type', name);
      patches.set(key, [...(patches.get(key) ?? []), layerOf(site.record(written), site, CHANGE_KEYS)]);
    });
  }
  for (const { key, written, site } of catalogue.definitions('types')) {
    const layers = [layerOf(written, site, TYPE_KEYS), ...(patches.get(key) ?? [])];
    readKey(layers[0], 'about', TYPE_KEYS.about);
    const bare = (layer: SourceObject): SourceObject => ({ ...layer, keys: { ...layer.keys, with: undefined } });
    traits.write(world.type(key), key, catalogue.cutTypes.has(key) ? layers.map(bare) : layers);
  }
}

/**
 * Creates the level's entities. All are created before any is linked or set up, so their order does not matter (F2).
 */
export function writeEntities(catalogue: Catalogue, world: World, traits: TraitWriter, terrain: Terrain): void {
  const scattered = scatterEntities(catalogue, terrain);
  const definitions = catalogue.definitions('entities');
  definitions.at(MAX_ENTITIES)?.site.reportError(`A level may have ${MAX_ENTITIES} entities.`, true);
  const entities = definitions
    .slice(0, MAX_ENTITIES)
    .map(({ key, written, site, placedBy }): [Entity, string, SourceObject, SourceObject[]] => {
      const type = site.attempt(() => {
        const keys = site.record(written, 'an entity, such as { "is": "Object" }');
        if (keys.is === undefined) failMissingKey('is', keys, site, 'An entity needs "is", which names its type.');
        return entityType.compile(keys.is, site.at('is'));
      });
      const change = placedBy?.change;
      const changes = change?.site.attempt(() => layerOf(change.site.record(change.written), change.site, CHANGE_KEYS));
      const layer = layerOf(written, site, ENTITY_KEYS);
      return [world.create(type, key), key, layer, changes ? [changes] : []];
    });
  for (const [entity, id, layer, changes] of entities) {
    layer.site.attempt(() => {
      const { at, yaw, pitch, roll, onGround, scale, difficulty } = compileArgs(
        SPAWN_ARGS,
        layer.keys,
        layer.site,
        Object.keys(layer.keys),
      );
      const { frame } = layer.site.scope;
      const given = pointFromFrame(frame, at);
      const ground = onGround ? groundAt(terrain, given) : undefined;
      const { at: position = ground ? raise(ground.point, at.y) : given, turn = 0, size } = scattered.get(id) ?? {};
      place(world, entity, position, fromAngles(frame.yaw + yaw + turn, pitch, roll));
      if (difficulty) world.add(entity, OnlyOn, Object.fromEntries(difficulty.map((each) => [each, true])));
      if (size) world.add(entity, Scale, multiply(scale ?? vec(1, 1, 1), vec(size, size, size)));
      else if (scale) world.add(entity, Scale, scale);
    });
    traits.write(entity, `entity ${id}`, [layer, ...changes]);
  }
  const base = catalogue.stockScope.type('Object').entity;
  for (const [entity, , { site }] of entities) {
    // Skip an entity whose type has an error: the type might have supplied the missing property.
    if (!world.is(entity, base)) continue;
    for (const { property, lacks } of setUp(world, entity)) {
      site.reportError(`This has ${property.name}, which needs ${lacks.name}. Add ${lacks.name} to its "props".`);
    }
  }
}
