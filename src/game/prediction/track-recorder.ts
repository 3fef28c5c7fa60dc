import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Body } from '../../space/collision/body.ts';
import { distance, flatten, length } from '../../space/math/vector.ts';
import { Position, Scale, Shape } from '../../space/placement.ts';
import { Gait, Walker, velocityOfWalker } from '../core/character.ts';
import { Wears } from '../core/possession.ts';
import { Model, Pose } from '../core/presentation.ts';
import type { ReadonlyGame } from '../core/readonly-game.ts';
import { isMadeOfCells } from '../fluids/matter.ts';
import { Flight } from '../missiles/missiles.ts';
import { SAMPLE_TICKS, type Keyframe, type PredictedTrack } from './prediction.ts';

/** Smaller moves than these are ignored: a distance in metres, and a quaternion dot product that stands for 16°. */
const MIN_DISTANCE = 0.12;
const SAME_ROTATION = 0.99;

function differ(a: Keyframe, b: Keyframe): boolean {
  const [p, q] = [a.rotation, b.rotation];
  const alignment = Math.abs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w);
  return a.stance !== b.stance || alignment < SAME_ROTATION || distance(a.origin, b.origin) > MIN_DISTANCE;
}

/** Records keyframes for every entity that moves during a prediction. */
export class TrackRecorder {
  private readonly starts = new Map<Entity, { readonly body: Body; readonly keyframe: Keyframe }>();
  private readonly active = new Map<Entity, PredictedTrack>();

  constructor(private readonly game: ReadonlyGame) {
    for (const body of this.bodies()) this.starts.set(body.entity, { body, keyframe: this.keyframeOf(body, 0) });
  }

  get tracks(): PredictedTrack[] {
    return [...this.active.values()].filter(
      ({ entity, keyframes }) => !this.starts.has(entity) || keyframes.some((each) => differ(each, keyframes[0])),
    );
  }

  afterTick(after: number): void {
    const { world, space } = this.game;
    const due = after % SAMPLE_TICKS === 0;
    for (const body of due ? this.bodies() : world.all(Flight).flatMap((entity) => space.bodies.of(entity) ?? []))
      if (!this.active.has(body.entity)) this.begin(body, after);
    for (const track of this.active.values()) {
      const body = space.bodies.of(track.entity);
      track.survives = body !== undefined;
      if (body && (due || track.kind === 'missile')) track.keyframes.push(this.keyframeOf(body, after));
    }
  }

  private begin(body: Body, after: number): void {
    const { world } = this.game;
    const { entity } = body;
    const start = this.starts.get(entity);
    if (start?.body === body && start.keyframe.stance === world.get(entity, Pose.stance)) return;
    if (world.links(Wears).origin(entity) !== NOBODY || isMadeOfCells(world, entity)) return;
    const flies = world.has(entity, Flight);
    if (!flies && !world.has(entity, Model) && !body.solid) return;
    this.active.set(entity, {
      entity,
      kind: flies ? 'missile' : world.has(entity, Walker) ? 'figure' : 'thing',
      model: world.get(entity, Model.asset),
      shape: body.solid ? world.read(entity, Shape) : undefined,
      scale: world.read(entity, Scale),
      stride: world.get(entity, Walker.stride),
      keyframes: start ? [{ ...start.keyframe, after: flies ? after - 1 : after - SAMPLE_TICKS }] : [],
      survives: true,
    });
  }

  private bodies(): Body[] {
    const { world, space, player } = this.game;
    return world.all(Position).flatMap((entity) => (entity === player ? [] : (space.bodies.of(entity) ?? [])));
  }

  private keyframeOf({ entity, origin, rotation }: Body, after: number): Keyframe {
    const { world } = this.game;
    const walks = world.has(entity, Gait);
    const steps = walks ? world.get(entity, Gait.travelled) / world.get(entity, Walker.stride) : 0;
    const speed = walks ? length(flatten(velocityOfWalker(world, entity))) : 0;
    return { after, origin, rotation, stance: world.get(entity, Pose.stance), steps, speed };
  }
}
