import { definePropagator } from '../../rules/language/vocabulary.ts';
import { expandBox } from '../../space/math/box.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Walker } from '../core/character.ts';
import { eyesOf } from '../core/eyes.ts';

/** A head may be this many metres outside the part of a cloud that is thick enough to touch. */
const MARGIN = 0.5;

export const breathPropagator = definePropagator({
  name: 'breath',
  help: "Reaches each character whose head is in the bearer, which is a cloud. The intensity is scaled by the cloud's density there.",
  args: {},
  build: () => ({
    extent: { kind: 'body' },
    reach({ world, space }, cloud) {
      const region = space.fields.regionOf(cloud);
      return (region ? space.bodies.within(expandBox(region.bounds, MARGIN)) : []).flatMap(({ entity }) => {
        if (!world.has(entity, Walker)) return [];
        space.budget.charge(COST.update);
        const to = eyesOf(world, entity);
        const share = space.fields.gases.densityOf(cloud, to);
        return share > 0 ? { entity, share, to } : [];
      });
    },
  }),
});
