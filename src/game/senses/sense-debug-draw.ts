import { nameOf } from '../../rules/names.ts';
import { TICKS_PER_SECOND } from '../../space/math/time.ts';
import { raise } from '../../space/math/vector.ts';
import { positionOnLink } from '../../space/placement.ts';
import { Head } from '../core/character.ts';
import type { DebugDrawLayer, DebugShape } from '../core/debug-draw.ts';
import { eyesOf } from '../core/eyes.ts';
import { Attends, Aware, Eyes } from './properties.ts';

export const senseDebugLayers: readonly DebugDrawLayer[] = [
  {
    name: 'sight',
    draw: ({ world }) =>
      world.all(Eyes).flatMap((watcher): DebugShape[] => {
        const { keenAngle, wideAngle, wideShare, lit } = world.read(watcher, Eyes);
        const cone = { kind: 'cone', apex: eyesOf(world, watcher), ...world.read(watcher, Head) } as const;
        return [
          { ...cone, angle: keenAngle, range: lit, strength: 1 },
          { ...cone, angle: wideAngle, range: lit * wideShare, strength: 0.45 },
        ];
      }),
  },
  {
    name: 'awareness',
    draw({ world, tick }) {
      const [aware, attends] = [world.links(Aware), world.links(Attends)];
      const known = aware.all().map((link): DebugShape => {
        const place = positionOnLink(aware, link, Aware);
        const age = Math.round((tick - aware.get(link, Aware.when)) / TICKS_PER_SECOND);
        const name = nameOf(world, aware.destination(link));
        const seen = aware.get(link, Aware.inSight);
        const points = [eyesOf(world, aware.source(link)), raise(place, 0.3)];
        return {
          kind: 'line',
          points,
          label: seen ? `sees ${name}` : `${name}, ${age} s ago`,
          strength: seen ? 1 : 0.3,
        };
      });
      const attended = attends.all().map((link): DebugShape => {
        const place = positionOnLink(attends, link, Attends);
        return { kind: 'line', points: [eyesOf(world, attends.source(link)), place], label: 'attends', strength: 0.8 };
      });
      return [...known, ...attended];
    },
  },
];
