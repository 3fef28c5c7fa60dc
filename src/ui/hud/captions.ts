import { NOBODY, typeOf, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { SoundField } from '../../game/noise/sound-field.ts';
import { Speech } from '../../game/story/speech.ts';
import { Label } from '../../rules/label.ts';
import { nameOf } from '../../rules/names.ts';
import { toTicks } from '../../space/math/time.ts';
import { ConversationLineTracker } from './conversation-line-tracker.ts';

export interface Caption {
  readonly id: number;
  readonly kind: 'hint' | 'subtitle';
  readonly speaker: string;
  readonly text: string;
  /** The speaking entity, unless it is the player. */
  readonly from?: Entity;
  /** The tick at which the caption disappears. Counting in ticks keeps it visible through a pause. */
  readonly until: number;
}

/**
 * Speech that loses more dB than this on its way gets no subtitle. That is 40 m in the open, or 12 m through a shut
 * door.
 */
const MAX_LOSS = 32;
const MAX_SHOWN = { hint: 2, subtitle: 3 };
const SECONDS_TO_NOTICE = { hint: 3.5, subtitle: 2 };
const LETTERS_PER_SECOND = 15;
/** The number of past caption lists that are kept for rewinds. */
const MAX_HISTORY = 500;

/** Returns an entity's label, or else its type's name. Empty if the entity no longer exists. */
export function labelOf(world: ReadonlyWorld, entity: Entity): string {
  return world.exists(entity) ? world.get(entity, Label.text) || nameOf(world, typeOf(world, entity)) : '';
}

/** Tracks the hints and subtitles on screen: what was recently said to the player, or within the player's hearing. */
export class Captions {
  shown: readonly Caption[] = [];
  private readonly lines: ConversationLineTracker;
  private lastId = 0;
  private history: { readonly tick: number; readonly shown: readonly Caption[] }[] = [];

  constructor(private readonly game: ReadonlyGame) {
    this.lines = new ConversationLineTracker(game.world);
  }

  afterTick(): void {
    const { world, record, player, tick } = this.game;
    // If play has resumed from an earlier tick, discard the history after that tick.
    while ((this.history.at(-1)?.tick ?? -1) >= tick) this.history.pop();
    const before = this.shown;
    if (this.shown.some(({ until }) => until <= tick)) this.shown = this.shown.filter(({ until }) => until > tick);
    const ends = this.lines.pollNewLines();
    const messages = record.cues.filter((cue) => cue.kind === 'message');
    const endOf = (speaker: Entity): number => world.get(speaker, Speech.until) - 1;
    // Other speakers in a conversation have `Speech.until` set by its current line. A new line that matches none of
    // them is the player's.
    const own = ends.filter((end) => !messages.some(({ entity }) => entity !== player && endOf(entity) === end));
    for (const { entity, text } of messages) {
      const end = entity === player ? own.shift() : entity === NOBODY ? undefined : endOf(entity);
      if (text === '') continue;
      if (end === undefined) this.show('hint', '', text);
      else if (entity === player || this.hears(entity))
        this.show('subtitle', labelOf(world, entity), text, end, entity);
    }
    if (this.shown !== before) this.history = [...this.history.slice(-MAX_HISTORY), { tick, shown: this.shown }];
  }

  /** Restores the captions that were on screen at the tick that the game has jumped to. */
  afterSeek(): void {
    this.lines.pollNewLines();
    this.shown = this.history.findLast(({ tick }) => tick <= this.game.tick)?.shown ?? [];
  }

  private hears(speaker: Entity): boolean {
    const { world, space, player } = this.game;
    const mouth = space.bodies.of(speaker)?.middle;
    // A speaker with no body, such as an item in the inventory, is always audible.
    if (!mouth || !space.bodies.of(player)) return true;
    // The field charges a shut door's full loss until it learns that the listener is at the door, so its budget has a
    // margin.
    const path = new SoundField(space, mouth, 2 * MAX_LOSS).to(eyesOf(world, player), 'end', speaker);
    return path !== undefined && path.loss < MAX_LOSS;
  }

  /** @param end The tick at which the speech ends. */
  private show(kind: Caption['kind'], speaker: string, text: string, end = 0, entity = NOBODY): void {
    const same = this.shown.find((other) => other.text === text && other.speaker === speaker && other.kind === kind);
    const until = Math.max(end, this.game.tick + toTicks(SECONDS_TO_NOTICE[kind] + text.length / LETTERS_PER_SECOND));
    const caption = {
      id: same?.id ?? ++this.lastId,
      kind,
      speaker,
      text,
      until,
      ...(entity !== NOBODY && entity !== this.game.player && { from: entity }),
    };
    const alike = [...this.shown.filter((other) => other.kind === kind && other !== same), caption];
    this.shown = [...this.shown.filter((other) => other.kind !== kind), ...alike.slice(-MAX_SHOWN[kind])];
  }
}
