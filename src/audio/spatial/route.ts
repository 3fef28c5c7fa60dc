import type { Entity } from '../../ecs/index.ts';
import { SoundField } from '../../game/noise/sound-field.ts';
import { ZERO, distance, type Vec } from '../../space/math/vector.ts';
import { Position, positionOf } from '../../space/placement.ts';
import type { Space } from '../../space/space.ts';

/** How a sound reaches the ear. */
export interface Route {
  /** Where it seems to come from. */
  readonly position: Vec;
  /** Metres that it travels. Never less than the straight line. */
  readonly length: number;
  /** dB lost to what is in the way, besides distance. */
  readonly loss: number;
  /** From 0, clear, to 1, a dull thud. */
  readonly muffle: number;
}

/** dB lost on the way, beyond which the loudest sound is too faint for a voice. */
const BUDGET = 66;
/** dB of obstruction. */
const FULLY_MUFFLED = 14;
/** Metres. A doorway nearer than this is round the listener, and has no steady direction. */
const AT_HAND = 0.4;

/** The ways from one ear to every sound. They are the ways by which guards hear. */
export class Routes {
  private ear = ZERO;
  private field: SoundField | undefined;

  constructor(private readonly space: Space) {}

  /** Drops the ways that were found. They are found again only if a sound asks. */
  restart(ear: Vec): void {
    this.ear = ear;
    this.field = undefined;
  }

  /** `maker` never blocks its own sound. */
  from(source: Vec, maker: Entity, reach: number): Route {
    const { space, ear } = this;
    const { rooms } = space.terrain;
    const silence = { position: source, length: distance(ear, source), loss: Infinity, muffle: 1 };
    if (silence.length >= reach) return silence;
    this.field ??= new SoundField(space, ear, BUDGET);
    let path = this.field.to(source, 'origin', maker);
    // What slides into a wall, as a portcullis does, is heard from its frame.
    if (!path && !rooms.at(source) && space.world.exists(maker) && space.world.has(maker, Position))
      path = this.field.to(positionOf(space.world, maker), 'origin', maker);
    if (!path) return silence;
    const doorway = rooms.exit(ear, source) && path.points.find((point) => distance(point, ear) > AT_HAND);
    const { metres, obstruction } = path;
    return {
      position: doorway ?? source,
      length: metres,
      loss: obstruction,
      muffle: Math.min(1, obstruction / FULLY_MUFFLED),
    };
  }
}
