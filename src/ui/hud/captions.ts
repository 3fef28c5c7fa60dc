import { NOBODY, typeOf, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { SoundField } from '../../game/noise/sound-field.ts';
import { Speech } from '../../game/story/speech.ts';
import { Label } from '../../rules/label.ts';
import { nameOf } from '../../rules/names.ts';
import { toTicks } from '../../space/math/time.ts';
import { Lines } from './lines.ts';

export interface Caption {
  readonly id: number;
  readonly kind: 'hint' | 'subtitle';
  readonly speaker: string;
  readonly text: string;
  /** Who says it, if he is anyone but the player. */
  readonly from?: Entity;
  /** The tick at which it goes. Counting in ticks keeps it up through a pause. */
  readonly until: number;
}

/** dB. Words that lose more on their way cannot be made out: 40 m in the open, or 12 m with a shut door between. */
const MAX_LOSS = 32;
const MAX_SHOWN = { hint: 2, subtitle: 3 };
const SECONDS_TO_NOTICE = { hint: 3.5, subtitle: 2 };
const LETTERS_PER_SECOND = 15;
/** How many changes are kept for a rewind. */
const MAX_REMEMBERED = 500;

/** Empty for what is gone. */
export function labelOf(world: ReadonlyWorld, entity: Entity): string {
  return world.exists(entity) ? world.get(entity, Label.text) || nameOf(world, typeOf(world, entity)) : '';
}

/** What has lately been said to the player, or within his hearing. */
export class Captions {
  shown: readonly Caption[] = [];
  private readonly lines: Lines;
  private made = 0;
  private past: { readonly tick: number; readonly shown: readonly Caption[] }[] = [];

  constructor(private readonly game: ReadonlyGame) {
    this.lines = new Lines(game.world);
  }

  afterTick(): void {
    const { world, record, player, tick } = this.game;
    // Play has gone on from an earlier tick, so what came after it never happened.
    while ((this.past.at(-1)?.tick ?? -1) >= tick) this.past.pop();
    const before = this.shown;
    if (this.shown.some(({ until }) => until <= tick)) this.shown = this.shown.filter(({ until }) => until > tick);
    const ends = this.lines.begun();
    const messages = record.cues.filter((cue) => cue.kind === 'message');
    const endOf = (speaker: Entity): number => world.get(speaker, Speech.until) - 1;
    // Everyone else in a conversation is kept quiet until its line ends. A line that none of them has begun is his own.
    const own = ends.filter((end) => !messages.some(({ entity }) => entity !== player && endOf(entity) === end));
    for (const { entity, text } of messages) {
      const end = entity === player ? own.shift() : entity === NOBODY ? undefined : endOf(entity);
      if (text === '') continue;
      if (end === undefined) this.show('hint', '', text);
      else if (entity === player || this.hears(entity))
        this.show('subtitle', labelOf(world, entity), text, end, entity);
    }
    if (this.shown !== before) this.past = [...this.past.slice(-MAX_REMEMBERED), { tick, shown: this.shown }];
  }

  /** Shows what was shown at the tick that the game has been put back to. */
  afterSeek(): void {
    this.lines.begun();
    this.shown = this.past.findLast(({ tick }) => tick <= this.game.tick)?.shown ?? [];
  }

  private hears(speaker: Entity): boolean {
    const { world, space, player } = this.game;
    const mouth = space.bodies.of(speaker)?.middle;
    // A speaker with no place, such as an item in a pocket, is taken to be at hand.
    if (!mouth || !space.bodies.of(player)) return true;
    // The field charges a shut door in full until it knows of the ear at it, so it is given room to spare.
    const way = new SoundField(space, mouth, 2 * MAX_LOSS).to(eyesOf(world, player), 'end', speaker);
    return way !== undefined && way.loss < MAX_LOSS;
  }

  /** @param end The tick until which it is being said. */
  private show(kind: Caption['kind'], speaker: string, text: string, end = 0, entity = NOBODY): void {
    const same = this.shown.find((other) => other.text === text && other.speaker === speaker && other.kind === kind);
    const until = Math.max(end, this.game.tick + toTicks(SECONDS_TO_NOTICE[kind] + text.length / LETTERS_PER_SECOND));
    const caption = {
      id: same?.id ?? ++this.made,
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
