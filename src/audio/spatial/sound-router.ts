import type { Entity } from '../../ecs/index.ts';
import { SoundField } from '../../game/noise/sound-field.ts';
import { ZERO, distance, type Vec } from '../../space/math/vector.ts';
import { Position, positionOf } from '../../space/placement.ts';
import type { Space } from '../../space/space.ts';

/** The path by which a sound reaches the listener. */
export interface SoundRoute {
  /** The point that the sound seems to come from: its source, or the nearest doorway on the path. */
  readonly position: Vec;
  /** The path's length in metres. It is never less than the straight-line distance. */
  readonly length: number;
  /** The loss to obstacles in dB, not counting distance. */
  readonly loss: number;
  /** How muffled the sound is, from 0 (clear) to 1 (a dull thud). */
  readonly muffle: number;
}

/** The loss in dB at which the search stops, because even the loudest sound would be too faint for a voice. */
const MAX_LOSS = 66;
/** The obstruction in dB at which `muffle` reaches 1. */
const FULLY_MUFFLED = 14;
/** A doorway nearer than this many metres surrounds the listener, so its direction is unstable and it is skipped. */
const MIN_DOORWAY_DISTANCE = 0.4;

/** Finds routes from sounds to the listener. It uses a `SoundField`, the same propagation by which guards hear. */
export class SoundRouter {
  private listener = ZERO;
  private field: SoundField | undefined;

  constructor(private readonly space: Space) {}

  /** Moves the listener and drops the sound field, which is rebuilt only when a sound needs it. */
  reset(listener: Vec): void {
    this.listener = listener;
    this.field = undefined;
  }

  /**
   * Returns the route from a source, with infinite loss if it is out of reach or no path exists. `entity` never blocks
   * its own sound.
   */
  routeFrom(source: Vec, entity: Entity, reach: number): SoundRoute {
    const { space, listener } = this;
    const { rooms } = space.terrain;
    const silence = { position: source, length: distance(listener, source), loss: Infinity, muffle: 1 };
    if (silence.length >= reach) return silence;
    this.field ??= new SoundField(space, listener, MAX_LOSS);
    let path = this.field.to(source, 'origin', entity);
    // An entity that slides into a wall, such as a portcullis, is heard from its `Position`, which is in its frame.
    if (!path && !rooms.at(source) && space.world.exists(entity) && space.world.has(entity, Position))
      path = this.field.to(positionOf(space.world, entity), 'origin', entity);
    if (!path) return silence;
    const doorway =
      rooms.exit(listener, source) && path.points.find((point) => distance(point, listener) > MIN_DOORWAY_DISTANCE);
    const { metres, obstruction } = path;
    return {
      position: doorway ?? source,
      length: metres,
      loss: obstruction,
      muffle: Math.min(1, obstruction / FULLY_MUFFLED),
    };
  }
}
