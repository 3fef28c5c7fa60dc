import { NOBODY } from '../../ecs/index.ts';
import type { Observed } from '../../game/observed.ts';
import { Label } from '../../game/presence/properties.ts';
import { toTicks } from '../../space/time.ts';
import { distance } from '../../space/vector.ts';

export interface Caption {
  readonly id: number;
  readonly kind: 'hint' | 'subtitle';
  readonly speaker: string;
  readonly text: string;
  /** The tick at which it goes. Counting in ticks keeps it up through a pause. */
  readonly until: number;
}

/** Metres. */
export const EARSHOT = 22;
const MOST_SHOWN = { hint: 2, subtitle: 3 };
const SECONDS_TO_NOTICE = { hint: 3.5, subtitle: 2 };
const LETTERS_PER_SECOND = 15;

/** What has lately been said to the player, or near him. */
export class Captions {
  shown: readonly Caption[] = [];
  private made = 0;

  constructor(private readonly game: Observed) {}

  afterTick(): void {
    const { world, space, record, player, tick } = this.game;
    if (this.shown.some(({ until }) => until <= tick)) this.shown = this.shown.filter(({ until }) => until > tick);
    for (const cue of record.cues) {
      if (cue.kind !== 'message' || cue.text === '') continue;
      if (cue.entity === player || cue.entity === NOBODY) {
        this.show('hint', '', cue.text);
        continue;
      }
      const [speaker, hearer] = [space.bodies.of(cue.entity), space.bodies.of(player)];
      // A speaker with no place, such as an item in a pocket, is taken to be at hand.
      if (speaker && hearer && distance(speaker.middle, hearer.middle) > EARSHOT) continue;
      this.show('subtitle', world.get(cue.entity, Label.text), cue.text);
    }
  }

  private show(kind: Caption['kind'], speaker: string, text: string): void {
    const same = this.shown.find((other) => other.text === text && other.speaker === speaker && other.kind === kind);
    const until = this.game.tick + toTicks(SECONDS_TO_NOTICE[kind] + text.length / LETTERS_PER_SECOND);
    const caption = { id: same?.id ?? ++this.made, kind, speaker, text, until };
    const alike = [...this.shown.filter((other) => other.kind === kind && other !== same), caption];
    this.shown = [...this.shown.filter((other) => other.kind !== kind), ...alike.slice(-MOST_SHOWN[kind])];
  }
}
