import type { Entity, World } from '../../ecs/index.ts';
import { Pose } from '../../game/core/presentation.ts';
import { Light } from '../../game/light/properties.ts';
import { Dressed } from '../../rules/appearance/apply-appearances.ts';
import type { Overlay, StimulusCues } from '../../rules/appearance/look.ts';
import { OVERLAY_ARGS, compileOverlay } from '../../rules/appearance/overlays.ts';
import { compileStimulusCues, stimulusCuesOf } from '../../rules/appearance/stimulus-cues.ts';
import * as arg from '../../rules/language/args.ts';
import type { Keys } from '../../rules/language/form.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import { checkValue } from '../../rules/language/values.ts';
import type { Catalogue } from './catalogue.ts';
import { optionalKey } from './key-builders.ts';

/** The keys of an appearance rule that become properties of its hidden metaproperty. */
const PROPERTY_KEYS = {
  light: optionalKey({ is: 'light' }, 'Turns the light of the entity on, with these fields of `Light`.'),
  animation: arg.explained('The stance that its model takes.', arg.optional(arg.words)),
};

export const APPEARANCE_KEYS: Keys = { ...OVERLAY_ARGS, ...PROPERTY_KEYS };

/** The prefix of the name of each appearance rule's hidden metaproperty. */
export const OVERLAY_PREFIX = '$overlay ';

/**
 * Compiles the appearance rules, keyed by hidden metaproperty, lowest priority first. Among equals, a level's rule
 * outranks a stock one, and then the order is by name.
 */
export function readOverlays(catalogue: Catalogue, world: World): Map<Entity, Overlay> {
  const overlays = catalogue.visibleDefinitions('appearances').flatMap(({ name, written, site }) => {
    const overlay = site.attempt(() => {
      const keys = site.record(written, 'an appearance rule, with "with"');
      const meta = world.createType(OVERLAY_PREFIX + name);
      world.add(meta, Dressed);
      const stance = PROPERTY_KEYS.animation.compile(keys.animation, site.at('animation'));
      if (stance !== undefined) world.set(meta, Pose.stance, stance);
      if (keys.light !== undefined) world.set(meta, Light.on, true);
      for (const [field, value] of Object.entries(site.at('light').record(keys.light ?? {}, 'fields of Light'))) {
        const known = arg.fieldOf(Light, field, site.at('light', field), true);
        world.set(meta, known, checkValue(known, value, site.at('light', field)));
      }
      return compileOverlay(keys, site, meta, Object.keys(PROPERTY_KEYS));
    });
    return overlay ?? [];
  });
  return new Map(overlays.toSorted((a, b) => a.priority - b.priority).map((overlay) => [overlay.meta, overlay]));
}

/** Reads each type's `shows`, and warns of a stimulus that has none in its look-up order. */
export function readSigns(catalogue: Catalogue, world: World): Map<Entity, StimulusCues> {
  const signs = new Map<Entity, StimulusCues>();
  const definitions = catalogue.definitions('types');
  for (const { key, written, site } of definitions) {
    if (!isRecord(written) || written.shows === undefined) continue;
    site.attempt(() => signs.set(world.type(key), compileStimulusCues(written.shows, site.at('shows'))));
  }
  for (const definition of definitions) {
    const { entity, root } = catalogue.levelScope.type(definition.key);
    const declared = isRecord(definition.written) && definition.written.shows !== undefined;
    if (root !== 'Stimulus' || definition.key === root || declared || stimulusCuesOf({ world }, signs, entity))
      continue;
    catalogue.warn(
      definition,
      `Nobody can see or hear ${definition.name}. Give it "shows", or "shows": {} if that is meant.`,
    );
  }
  return signs;
}
