import { NOBODY, typeOf, type Entity, type Value } from '../../ecs/index.ts';
import { Carries, Focus, Wields } from '../../game/hands/properties.ts';
import { toolsOf } from '../../game/hands/work-hands.ts';
import { Health } from '../../game/health/health.ts';
import { Stack } from '../../game/inventory/properties.ts';
import { lightOn } from '../../game/light/light-model.ts';
import type { Observed } from '../../game/observed.ts';
import { Helpless } from '../../game/player/steer-player.ts';
import { Label } from '../../game/presence/properties.ts';
import { Alert } from '../../game/senses/properties.ts';
import { Gait } from '../../game/walkers/properties.ts';
import { Fault } from '../../rules/language/site.ts';
import { nameOf } from '../../rules/names.ts';
import { wrapAngle } from '../../space/maths.ts';
import { positionOf } from '../../space/placement.ts';
import { toTicks } from '../../space/time.ts';
import { subtract, yawOf } from '../../space/vector.ts';
import { LOOT } from '../stock-names.ts';
import { Captions, type Caption } from './captions.ts';
import { readCraft, type Craft } from './craft-reading.ts';
import type { Mission } from '../../content/level/load-level.ts';
import type { Controls } from '../input/controls.ts';

export interface Watched extends Observed {
  evaluate(expression: unknown): Value;
}

export interface ToolReading {
  readonly name: string;
  /** None for a tool that is not used up. */
  readonly count: number | undefined;
  readonly inHand: boolean;
}

export interface Watcher {
  readonly entity: Entity;
  /** `Alert.meter`. */
  readonly meter: number;
  /** Degrees clockwise from straight ahead. */
  readonly bearing: number;
}

/** All that the HUD shows in one frame. */
export interface Reading {
  readonly light: number;
  readonly crouched: boolean;
  readonly swimming: boolean;
  readonly health: { readonly points: number; readonly max: number };
  /** From 1 at a grave wound, fading to 0. */
  readonly hurt: number;
  readonly tools: readonly ToolReading[];
  /** The choice of tool has just changed. */
  readonly choosing: boolean;
  readonly loot: number;
  /** The names of what `use` would act on, and of what he carries. */
  readonly focus: string | undefined;
  readonly load: string | undefined;
  /** A body can only be laid down. */
  readonly throwable: boolean;
  readonly captions: readonly Caption[];
  readonly watchers: readonly Watcher[];
  readonly craft: Craft;
}

const CHOOSING_TICKS = toTicks(3);
const HURT_FADE = 1 / toTicks(1.5);

/** Reads the game for the HUD, and remembers the little that must outlast a tick. */
export class Readout {
  private readonly captions: Captions;
  private points: number;
  private hurt = 0;
  private inHand = NOBODY;
  private chosenAt: number;

  constructor(
    private readonly game: Watched,
    readonly mission: Pick<Mission, 'hud' | 'art'>,
  ) {
    this.captions = new Captions(game);
    this.points = game.world.get(game.player, Health.points);
    this.chosenAt = game.tick;
  }

  afterTick(): void {
    const { world, player, tick } = this.game;
    this.captions.afterTick();
    const { points, max } = world.read(player, Health);
    const wound = points < this.points ? 0.5 + (2 * (this.points - points)) / (max || 1) : 0;
    this.hurt = Math.min(1, Math.max(0, wound, this.hurt - HURT_FADE));
    this.points = points;
    const inHand = world.links(Wields).target(player);
    if (inHand !== this.inHand) this.chosenAt = tick;
    this.inHand = inHand;
  }

  /** The game has been put to another tick. No wound or change of tool comes of that. */
  afterSeek(): void {
    const { world, player, tick } = this.game;
    this.captions.afterSeek();
    this.points = world.get(player, Health.points);
    this.hurt = 0;
    this.inHand = world.links(Wields).target(player);
    if (this.chosenAt > tick) this.chosenAt = -Infinity;
  }

  /** @param yaw Where the view faces, in degrees. */
  read({ look: { yaw } }: Pick<Controls, 'look'>): Reading {
    const { world, space, moon, player, tick } = this.game;
    return {
      light: lightOn(space, moon, player),
      crouched: world.get(player, Gait.crouched),
      swimming: world.get(player, Gait.swimming),
      health: world.read(player, Health),
      hurt: this.hurt,
      tools: toolsOf(world, player).map((tool) => ({
        name: this.label(tool),
        count: world.has(tool, Stack) ? world.get(tool, Stack.count) : undefined,
        inHand: tool === this.inHand,
      })),
      choosing: tick - this.chosenAt < CHOOSING_TICKS,
      loot: lootOf(this.game),
      focus: this.labelIfAny(world.links(Focus).target(player)),
      load: this.labelIfAny(world.links(Carries).target(player)),
      throwable: !world.has(world.links(Carries).target(player), Helpless),
      captions: this.captions.shown,
      watchers: this.watchers(yaw),
      craft: readCraft(world, player),
    };
  }

  private watchers(yaw: number): Watcher[] {
    const { world, space, player } = this.game;
    return world.all(Alert).flatMap((entity) => {
      const meter = world.get(entity, Alert.meter);
      const body = meter > 0 && !world.has(entity, Helpless) && space.bodies.of(entity);
      if (!body) return [];
      return [{ entity, meter, bearing: wrapAngle(yaw - yawOf(subtract(body.middle, positionOf(world, player)))) }];
    });
  }

  private label(entity: Entity): string {
    const { world } = this.game;
    return world.get(entity, Label.text) || nameOf(world, typeOf(world, entity));
  }

  private labelIfAny(entity: Entity): string | undefined {
    return entity === NOBODY ? undefined : this.label(entity);
  }
}

export function lootOf(game: Watched): number {
  try {
    return Number(game.evaluate(LOOT)) || 0;
  } catch (error) {
    // A level may hide the stock property with one of its own.
    if (error instanceof Fault) return 0;
    throw error;
  }
}
