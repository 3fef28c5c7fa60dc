import type { Entity } from '../ecs/index.ts';
import { Hum } from '../game/presence/properties.ts';
import { Emission, FAINTEST } from './emission.ts';
import type { Voice } from './output.ts';
import type { Stage } from './stage.ts';

export const MOST_HUMS = 8;
/** dB in favour of a loop that is playing, so that two of like loudness do not take turns. */
const INCUMBENCY = 3;

/** Keeps a loop going for each of the loudest entities whose `Hum` is on. */
export class Hums {
  private readonly live = new Map<Entity, { emission: Emission; readonly voice: Voice }>();

  constructor(private readonly stage: Stage) {}

  retrace(): void {
    const wanted = new Map(this.loudest().map((emission) => [emission.maker, emission]));
    for (const [entity, loop] of this.live) {
      const emission = wanted.get(entity);
      if (emission?.key === loop.emission.key) {
        loop.emission = emission;
      } else {
        loop.voice.stop();
        this.live.delete(entity);
      }
    }
    for (const emission of wanted.values()) if (!this.live.has(emission.maker)) this.start(emission);
  }

  remix(): void {
    for (const { emission, voice } of this.live.values()) voice.adjust(emission.mix(this.stage.ear));
  }

  stop(): void {
    for (const { voice } of this.live.values()) voice.stop();
    this.live.clear();
  }

  private loudest(): Emission[] {
    const { game, sounds } = this.stage;
    const heard: { emission: Emission; rank: number }[] = [];
    for (const entity of game.world.all(Hum)) {
      if (!game.world.get(entity, Hum.on)) continue;
      const key = game.world.get(entity, Hum.sound);
      const sound = sounds.get(key);
      const body = game.space.bodies.of(entity);
      if (!sound || !body) continue;
      const emission = new Emission(key, sound, entity, game.world.get(entity, Hum.volume));
      emission.trace(this.stage, body.middle);
      const rank = emission.loudness(this.stage.ear) + (this.live.has(entity) ? INCUMBENCY : 0);
      if (rank > FAINTEST) heard.push({ emission, rank });
    }
    return heard
      .toSorted((a, b) => b.rank - a.rank)
      .slice(0, MOST_HUMS)
      .map(({ emission }) => emission);
  }

  private start(emission: Emission): void {
    const { output, takes, ear } = this.stage;
    const take = takes.next(emission.key, emission.sound.variations);
    const voice = output.start(emission.key, { take, loop: true, rate: 1 }, emission.mix(ear));
    if (voice) this.live.set(emission.maker, { emission, voice });
  }
}
