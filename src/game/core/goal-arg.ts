import { NO_LINK, type Field, type Flavor } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { either } from '../../rules/language/form.ts';
import { compileArgs } from '../../rules/language/keyed.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';
import { AXES, type Axis } from '../../space/math/vector.ts';
import { positionOnLink } from '../../space/placement.ts';

const isNumberField = (field: Field | undefined): field is Field<number> => typeof field?.initial === 'number';

/** The fields in which a flavor's links hold a place, if it has them. */
export function placeFieldsOf(flavor: Flavor): Record<Axis, Field<number>> | undefined {
  const [x, y, z] = AXES.map((axis) => flavor.fields.find(({ name }) => name === axis));
  return isNumberField(x) && isNumberField(y) && isNumberField(z) ? { x, y, z } : undefined;
}

const LINK_ARGS = { link: arg.flavor, of: arg.withDefault(arg.who, '$self') };

/**
 * The goal of an action: a place, or `{ "link": flavor, "of": who }`. A link with `x`, `y` and `z` fields gives that
 * place, so a guard acts on a last known position and not on the true one. Any other link gives the position of its
 * destination.
 */
export const goalArg: Arg<arg.PositionRef> = {
  shape: 'place or { "link": flavor }',
  form: either(arg.position.form, { is: 'keys', keys: LINK_ARGS }),
  compile(written, site) {
    if (!isRecord(written)) return arg.position.compile(written, site);
    const { link: flavor, of } = compileArgs(LINK_ARGS, written, site);
    const fields = placeFieldsOf(flavor);
    return (context) => {
      const { world, space } = context.stage;
      const links = world.links(flavor);
      const link = links.firstFrom(of(context));
      if (link === NO_LINK) return undefined;
      if (fields) return positionOnLink(links, link, fields);
      return space.bodies.of(links.destination(link))?.origin;
    };
  },
};
