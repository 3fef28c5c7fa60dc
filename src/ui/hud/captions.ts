import { NOBODY, type Entity } from '../../ecs/index.ts';
import { SoundField } from '../../game/noise/sound-field.ts';
import type { Observed } from '../../game/observed.ts';
import { Label } from '../../game/presence/properties.ts';
import { eyesOf } from '../../game/walkers/eyes.ts';
import { toTicks } from '../../space/time.ts';

export interface Caption {
  readonly id: number;
  readonly kind: 'hint' | 'subtitle';
  readonly speaker: string;
  readonly text: string;
  /** The tick at which it goes. Counting in ticks keeps it up through a pause. */
  readonly until: number;
}

/** dB. Words that lose more on their way cannot be made out: 40 m in the open, or 12 m with a shut door between. */
const MOST_LOSS = 32;
const MOST_SHOWN = { hint: 2, subtitle: 3 };
const SECONDS_TO_NOTICE = { hint: 3.5, subtitle: 2 };
const LETTERS_PER_SECOND = 15;
/** How many changes are kept for a rewind. */
const MOST_REMEMBERED = 500;

/** What has lately been said to the player, or within his hearing. */
export class Captions {
  shown: readonly Caption[] = [];
  private made = 0;
  private past: { readonly tick: number; readonly shown: readonly Caption[] }[] = [];

  constructor(private readonly game: Observed) {}

  afterTick(): void {
    const { world, record, player, tick } = this.game;
    // Play has gone on from an earlier tick, so what came after it never happened.
    while ((this.past.at(-1)?.tick ?? -1) >= tick) this.past.pop();
    const before = this.shown;
    if (this.shown.some(({ until }) => until <= tick)) this.shown = this.shown.filter(({ until }) => until > tick);
    for (const cue of record.cues) {
      if (cue.kind !== 'message' || cue.text === '') continue;
      if (cue.entity === player || cue.entity === NOBODY) {
        this.show('hint', '', cue.text);
      } else if (this.hears(cue.entity)) {
        this.show('subtitle', world.get(cue.entity, Label.text), cue.text);
      }
    }
    if (this.shown !== before) this.past = [...this.past.slice(-MOST_REMEMBERED), { tick, shown: this.shown }];
  }

  /** Shows what was shown at the tick that the game has been put back to. */
  afterSeek(): void {
    this.shown = this.past.findLast(({ tick }) => tick <= this.game.tick)?.shown ?? [];
  }

  private hears(speaker: Entity): boolean {
    const { world, space, player } = this.game;
    const mouth = space.bodies.of(speaker)?.middle;
    // A speaker with no place, such as an item in a pocket, is taken to be at hand.
    if (!mouth || !space.bodies.of(player)) return true;
    // The field charges a shut door in full until it knows of the ear at it, so it is given room to spare.
    const way = new SoundField(space, mouth, 2 * MOST_LOSS).to(eyesOf(world, player), 'end', speaker);
    return way !== undefined && way.loss < MOST_LOSS;
  }

  private show(kind: Caption['kind'], speaker: string, text: string): void {
    const same = this.shown.find((other) => other.text === text && other.speaker === speaker && other.kind === kind);
    const until = this.game.tick + toTicks(SECONDS_TO_NOTICE[kind] + text.length / LETTERS_PER_SECOND);
    const caption = { id: same?.id ?? ++this.made, kind, speaker, text, until };
    const alike = [...this.shown.filter((other) => other.kind === kind && other !== same), caption];
    this.shown = [...this.shown.filter((other) => other.kind !== kind), ...alike.slice(-MOST_SHOWN[kind])];
  }
}
