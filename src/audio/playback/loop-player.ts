import type { Entity } from '../../ecs/index.ts';
import { Hum } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf } from '../../rules/appearance/appearance.ts';
import { Dressed } from '../../rules/appearance/apply-appearances.ts';
import { Emission, FAINTEST } from '../spatial/emission.ts';
import type { Voice } from './output.ts';
import type { Stage } from './stage.ts';

export const MAX_HUMS = 8;
/** dB in favour of a loop that is playing, so that two of like loudness do not take turns. */
const INCUMBENCY = 3;

const nameOf = ({ maker, key }: Emission): string => `${maker} ${key}`;

/** Every loop that is asked for: each `Hum` that is on, and the sounds of overlays. */
function* loopsOf(game: ReadonlyGame): Iterable<{ entity: Entity; key: string; volume: number }> {
  const { world } = game;
  for (const entity of world.all(Hum)) {
    const { on, sound, volume } = world.read(entity, Hum);
    if (on) yield { entity, key: sound, volume };
  }
  for (const entity of world.all(Dressed)) {
    for (const key of appearanceOf(game, entity).sounds) yield { entity, key, volume: 1 };
  }
}

/** Keeps the loudest loops going. An entity may have several. */
export class LoopPlayer {
  private readonly live = new Map<string, { emission: Emission; readonly voice: Voice }>();

  constructor(private readonly stage: Stage) {}

  retrace(): void {
    const wanted = new Map(this.loudest().map((emission) => [nameOf(emission), emission]));
    for (const [name, loop] of this.live) {
      const emission = wanted.get(name);
      if (emission && !loop.voice.ended) {
        loop.emission = emission;
      } else {
        loop.voice.stop();
        this.live.delete(name);
      }
    }
    for (const [name, emission] of wanted) if (!this.live.has(name)) this.start(emission);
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
    for (const { entity, key, volume } of loopsOf(game)) {
      const sound = sounds.get(key);
      const body = game.space.bodies.of(entity);
      if (!sound || !body) continue;
      const emission = new Emission(key, sound, entity, volume);
      emission.trace(this.stage, body.middle);
      const rank = emission.loudness(this.stage.ear) + (this.live.has(nameOf(emission)) ? INCUMBENCY : 0);
      if (rank > FAINTEST) heard.push({ emission, rank });
    }
    return heard
      .toSorted((a, b) => b.rank - a.rank)
      .slice(0, MAX_HUMS)
      .map(({ emission }) => emission);
  }

  private start(emission: Emission): void {
    const { output, takes, ear } = this.stage;
    const take = takes.next(emission.key, emission.sound.variations);
    const voice = output.start(emission.key, { take, loop: true, anywhere: true, rate: 1 }, emission.mix(ear));
    if (voice) this.live.set(nameOf(emission), { emission, voice });
  }
}
