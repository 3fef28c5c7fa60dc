import type { Mission } from '../../content/level/load-level.ts';
import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Helpless } from '../../game/core/character.ts';
import { Carries, Wields } from '../../game/core/possession.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Health } from '../../game/health/health.ts';
import { Focus } from '../../game/interaction/properties.ts';
import { Stack } from '../../game/inventory/properties.ts';
import { isPortable } from '../../game/props/portable.ts';
import { Alert } from '../../game/senses/properties.ts';
import { toolsOf } from '../../game/weapons/tools.ts';
import { objectivesOf } from '../../rules/events/objectives.ts';
import { Globals, globalsOf } from '../../rules/globals.ts';
import { receptronsFor } from '../../rules/react/held-rules.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { toTicks } from '../../space/math/time.ts';
import { subtract, yawOf } from '../../space/math/vector.ts';
import { positionOf } from '../../space/placement.ts';
import type { PlayerInput } from '../input/player-input.ts';
import { mapDataOf } from '../map/map-data.ts';
import { settings } from '../settings/store.ts';
import { ObjectiveNotices, type ObjectiveNotice } from '../story/objective-notices.ts';
import { Captions, labelOf } from './captions.ts';
import { evaluateHud } from './elements.ts';
import type { AlertedGuard, DirectedCaption, HudState } from './hud-state.ts';
import { readInteraction } from './interaction-state.ts';

const CHOOSING_TICKS = toTicks(3);
const REMINDING_TICKS = toTicks(4);
const HURT_FADE = 1 / toTicks(1.5);

/** Builds each frame's `HudState` from the game, and keeps the HUD's own state between ticks. */
export class HudReader {
  private readonly captions: Captions;
  private readonly news: ObjectiveNotices;
  private readonly sounds = new Set<string>();
  private readonly loadedAt: number;
  private points: number;
  private hurt = 0;
  private inHand = NOBODY;
  private chosenAt: number;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly mission: Pick<Mission, 'hud' | 'art'>,
  ) {
    this.captions = new Captions(game);
    this.points = game.world.get(game.player, Health.points);
    this.news = new ObjectiveNotices(game);
    this.chosenAt = this.loadedAt = game.tick;
  }

  afterTick(): void {
    const { world, player, tick } = this.game;
    this.captions.afterTick();
    this.queueNoticeSounds(this.news.afterTick());
    const { points, max } = world.read(player, Health);
    const wound = points < this.points ? 0.5 + (2 * (this.points - points)) / (max || 1) : 0;
    this.hurt = Math.min(1, Math.max(0, wound, this.hurt - HURT_FADE));
    this.points = points;
    const inHand = world.links(Wields).target(player);
    if (inHand !== this.inHand) this.chosenAt = tick;
    this.inHand = inHand;
  }

  /** Call it after a jump to another tick. The jump must not show as a wound or a change of tool. */
  afterSeek(): void {
    const { world, player, tick } = this.game;
    this.captions.afterSeek();
    this.news.afterSeek();
    this.points = world.get(player, Health.points);
    this.hurt = 0;
    this.inHand = world.links(Wields).target(player);
    if (this.chosenAt > tick) this.chosenAt = -Infinity;
  }

  /** Returns the sounds of objective notices that have come up since the last call. */
  takeSounds(): string[] {
    const sounds = [...this.sounds];
    this.sounds.clear();
    return sounds;
  }

  read(controls: Pick<PlayerInput, 'look' | 'question' | 'holds'>): HudState {
    const { world, player, tick } = this.game;
    const isReminded = this.loadedAt > 1 && tick - this.loadedAt < REMINDING_TICKS;
    return {
      elements: evaluateHud(this.game, this.mission.hud),
      imageOf: this.imageOf,
      hurt: this.hurt,
      tools: toolsOf(world, player).map((tool) => ({
        name: labelOf(world, tool),
        count: world.has(tool, Stack) ? world.get(tool, Stack.count) : undefined,
        inHand: tool === this.inHand,
      })),
      choosing: tick - this.chosenAt < CHOOSING_TICKS,
      focus: this.promptFor(world.links(Focus).target(player)),
      load: this.labelIfAny(world.links(Carries).target(player)),
      throwable: !world.has(world.links(Carries).target(player), Helpless),
      captions: this.visibleCaptions(controls.look.yaw),
      alertedGuards: this.alertedGuards(controls.look.yaw),
      interaction: readInteraction(world, player),
      objectives: isReminded || controls.holds('map') ? objectivesOf(this.game) : [],
      map: controls.holds('map') ? mapDataOf(this.game, controls.look.yaw) : undefined,
      news: this.news.shown,
      question: controls.question,
    };
  }

  /** The label of the entity in focus. If a tap has a use of its own there, the prompt says how to lift the entity. */
  private promptFor(focus: Entity): string | undefined {
    const { world, rules } = this.game;
    const label = this.labelIfAny(focus);
    const needsHold = isPortable(world, focus) && receptronsFor(this.game, focus, rules.types.Use).length > 0;
    return label !== undefined && needsHold ? `${label} (hold to lift)` : label;
  }

  private visibleCaptions(yaw: number): readonly DirectedCaption[] {
    const { subtitles } = settings.current;
    const { shown } = this.captions;
    if (subtitles !== 'with direction') return shown.filter(({ kind }) => kind === 'hint' || subtitles === 'plain');
    return shown.map((caption) => ({ ...caption, bearing: this.bearingOf(caption.from ?? NOBODY, yaw) }));
  }

  private bearingOf(entity: Entity, yaw: number): number | undefined {
    const { world, space, player } = this.game;
    const body = world.exists(entity) ? space.bodies.of(entity) : undefined;
    return body && wrapAngle(yaw - yawOf(subtract(body.middle, positionOf(world, player))));
  }

  /**
   * Lists the alerted guards.
   * @param yaw The direction of the view, in degrees.
   */
  private alertedGuards(yaw: number): AlertedGuard[] {
    const { world } = this.game;
    return world.all(Alert).flatMap((entity) => {
      const meter = world.get(entity, Alert.meter);
      const bearing = meter > 0 && !world.has(entity, Helpless) ? this.bearingOf(entity, yaw) : undefined;
      return bearing === undefined ? [] : [{ entity, meter, bearing }];
    });
  }

  private readonly imageOf = (key: string | undefined): Uint8Array | undefined => {
    const { images, files } = this.mission.art;
    const image = key === undefined ? undefined : images.get(key);
    return image && files.get(image);
  };

  /**
   * Queues the sounds for objective notices. It skips them once the game has ended, because the ending has its own
   * sound.
   */
  private queueNoticeSounds(news: readonly ObjectiveNotice[]): void {
    const { world } = this.game;
    if (news.length === 0 || world.get(globalsOf(world), Globals.outcome) !== 'playing') return;
    const newsElements = evaluateHud(this.game, this.mission.hud).filter((element) => element.kind === 'news');
    for (const { change } of news) {
      const sound = newsElements.at(0)?.[change === 'done' || change === 'failed' ? change : 'new'];
      if (sound) this.sounds.add(sound);
    }
  }

  private labelIfAny(entity: Entity): string | undefined {
    return entity === NOBODY ? undefined : labelOf(this.game.world, entity);
  }
}
