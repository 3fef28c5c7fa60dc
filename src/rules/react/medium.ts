import type { Entity } from '../../ecs/index.ts';
import { mayUpdate } from '../budget.ts';
import { definePropagator } from '../language/vocabulary.ts';
import { touchedBy } from './contact.ts';
import { Medium } from './properties.ts';
import type { Reached } from './rule.ts';

export const mediumPropagator = definePropagator({
  name: 'medium',
  help: 'Reaches everything that is in, or touches, the connected `Medium` that the bearer is part of or stands in.',
  args: {},
  build: () => ({
    extent: { kind: 'body' },
    reach(stage, bearer) {
      const { world, space } = stage;
      const kindOf = (entity: Entity): string => world.get(entity, Medium.kind);
      const reached = new Map<Entity, Reached>();
      const parts = [bearer];
      for (const part of parts) {
        if (!mayUpdate(stage, part)) break;
        const from = space.bodies.of(part)?.middle;
        for (const { entity } of touchedBy(stage, part)) {
          const joins = kindOf(entity) !== '' && (kindOf(part) === '' || kindOf(part) === kindOf(entity));
          const to = space.bodies.of(entity)?.middle;
          if (!from || !to || entity === bearer || reached.has(entity) || (kindOf(part) === '' && !joins)) continue;
          // Each receiver is recorded with its last hop, so that the stimulus is drawn running through the medium.
          reached.set(entity, { entity, share: 1, path: [from, to] });
          if (joins) parts.push(entity);
        }
      }
      return [...reached.values()];
    },
  }),
});
