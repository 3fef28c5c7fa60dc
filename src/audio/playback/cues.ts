import { NOBODY } from '../../ecs/index.ts';
import type { Cue } from '../../rules/record.ts';
import { TICK } from '../../space/math/time.ts';
import { add, subtract, type Vec } from '../../space/math/vector.ts';
import { Emission, FAINTEST } from '../spatial/emission.ts';
import { Random } from '../synth/random.ts';
import { toRatio } from '../synth/signal.ts';
import type { Voice } from './output.ts';
import type { Stage } from './stage.ts';

export const MAX_CUES = 20;
/** Of one sound in one tick. More would add up to a blast, and not be told apart. */
const MAX_ALIKE = 3;
/** Semitones either way between one speaker and another. */
const THROATS = 2;
/** dB a second by which a playing sound is taken to have died down, when it is ranked against a new one. */
const AGEING = 12;

type SoundCue = Extract<Cue, { kind: 'sound' }>;

interface Shot {
  readonly emission: Emission;
  readonly began: number;
  readonly rate: number;
  /** From its maker's position, while it has one. */
  readonly offset: Vec | undefined;
  at: Vec;
}

/** Plays the sounds that happen once. Each follows its maker while it lasts. */
export class Cues {
  private readonly live = new Map<Shot, Voice>();

  constructor(private readonly stage: Stage) {}

  play(): void {
    for (const [shot, voice] of this.live) if (voice.ended) this.live.delete(shot);
    const shots = this.stage.game.record.cues
      .flatMap((cue) => (cue.kind === 'sound' ? this.shotsOf(cue) : []))
      .toSorted((a, b) => this.rank(b) - this.rank(a));
    const counts = new Map<string, number>();
    for (const shot of shots) {
      const count = (counts.get(shot.emission.key) ?? 0) + 1;
      counts.set(shot.emission.key, count);
      if (count <= MAX_ALIKE && this.rank(shot) > FAINTEST && this.makeRoom(shot)) this.start(shot);
    }
  }

  retrace(): void {
    const { game } = this.stage;
    for (const shot of this.live.keys()) {
      const body = game.space.bodies.of(shot.emission.maker);
      if (body && shot.offset) shot.at = add(body.origin, shot.offset);
      shot.emission.trace(this.stage, shot.at);
    }
    this.remix();
  }

  remix(): void {
    for (const [{ emission }, voice] of this.live) voice.adjust(emission.mix(this.stage.ear));
  }

  stop(): void {
    for (const shot of this.live.keys()) this.cut(shot);
  }

  private shotsOf({ asset, entity, at, volume, rate = 1 }: SoundCue): Shot[] {
    const { game, sounds } = this.stage;
    const sound = sounds.get(asset);
    if (!sound) return [];
    const emission = new Emission(asset, sound, entity, volume);
    emission.trace(this.stage, at);
    const body = game.space.bodies.of(entity);
    return [{ emission, began: game.tick, rate, at, offset: body && subtract(at, body.origin) }];
  }

  private rank({ emission, began }: Shot): number {
    return emission.loudness(this.stage.ear) - AGEING * TICK * Math.abs(this.stage.game.tick - began);
  }

  private makeRoom(shot: Shot): boolean {
    const { sound, maker } = shot.emission;
    if (sound.spoken && maker !== NOBODY) {
      for (const other of this.live.keys()) {
        if (other.emission.maker !== maker || !other.emission.sound.spoken) continue;
        // Of two cries in one tick, the louder came first and stands.
        if (other.began === shot.began) return false;
        this.cut(other);
      }
    }
    if (this.live.size < MAX_CUES) return true;
    const faintest = [...this.live.keys()].reduce((a, b) => (this.rank(a) <= this.rank(b) ? a : b));
    if (this.rank(faintest) >= this.rank(shot)) return false;
    this.cut(faintest);
    return true;
  }

  private start(shot: Shot): void {
    const { output, takes, ear } = this.stage;
    const { key, sound, maker } = shot.emission;
    const rate = shot.rate * (sound.spoken ? toRatio(THROATS * new Random(String(maker)).signed()) : 1);
    const take = takes.next(key, sound.variations);
    const voice = output.start(key, { take, loop: false, rate }, shot.emission.mix(ear));
    if (voice) this.live.set(shot, voice);
  }

  private cut(shot: Shot): void {
    this.live.get(shot)?.stop();
    this.live.delete(shot);
  }
}
