import { Howl } from 'howler';
import type { SoundSpec } from '../content/art/sounds.ts';
import { decode } from './decode.ts';
import type { Reel } from './synth/reel.ts';
import { synthesise } from './synthesise.ts';

export interface Clip {
  readonly howl: Howl;
  readonly takes: Reel['takes'];
}

export const spriteName = (take: number, loop: boolean): string => `${loop ? 'loop' : 'once'} ${take}`;

/** By key and recipe. They outlive a level, so that the next one makes only the sounds that it has changed. */
const made = new Map<string, Clip>();

const recipeOf = (key: string, sound: SoundSpec): string => JSON.stringify([key, sound]);

async function clipOf({ wav, takes }: Reel): Promise<Clip | undefined> {
  const sprite: Record<string, [number, number, boolean]> = {};
  takes.forEach(({ start, length }, take) => {
    for (const loop of [false, true]) sprite[spriteName(take, loop)] = [start * 1000, length * 1000, loop];
  });
  const src = URL.createObjectURL(new Blob([wav], { type: 'audio/wav' }));
  const howl = new Howl({ src, format: ['wav'], sprite, volume: 0 });
  await new Promise((resolve) => howl.once('load', resolve).once('loaderror', resolve));
  URL.revokeObjectURL(src);
  return howl.state() === 'loaded' ? { howl, takes } : undefined;
}

/** Hands over each sound as soon as it can be played, and unloads those of earlier levels. It never rejects. */
export async function loadClips(
  sounds: ReadonlyMap<string, SoundSpec>,
  files: ReadonlyMap<object, Uint8Array>,
  signal: AbortSignal,
  onReady: (key: string, clip: Clip) => void,
): Promise<void> {
  // A file may have changed under the same name.
  const kept = new Map(
    [...sounds].filter(([, sound]) => !files.has(sound)).map(([key, sound]) => [recipeOf(key, sound), key]),
  );
  const missing = new Map(sounds);
  for (const [recipe, clip] of made) {
    const key = kept.get(recipe);
    if (key !== undefined && missing.delete(key)) onReady(key, clip);
    else if (made.delete(recipe)) clip.howl.unload();
  }
  const add = async (key: string, reel: Reel): Promise<void> => {
    const [clip, sound] = [await clipOf(reel), sounds.get(key)];
    if (!clip || !sound || signal.aborted) return void clip?.howl.unload();
    made.set(recipeOf(key, sound), clip);
    onReady(key, clip);
  };
  const adding = [...missing].flatMap(([key, sound]) => {
    const bytes = files.get(sound);
    if (!bytes) return [];
    missing.delete(key);
    return decode(sound, bytes).then(
      (reel) => add(key, reel),
      (error: unknown) => console.error(`${sound.file} cannot be decoded, and will be silent.`, error),
    );
  });
  await synthesise(missing, signal, ({ key, reel }) => adding.push(add(key, reel)));
  await Promise.all(adding);
}
