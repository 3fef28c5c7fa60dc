import { Howl } from 'howler';
import type { SoundSpec } from '../../content/art/sounds.ts';
import type { SoundSprite } from '../synth/sound-sprite.ts';
import { synthesise } from '../synth/synthesise.ts';
import { catchAudioErrors, reportSoundFailure } from './audio-errors.ts';
import { decodeSoundFile } from './decode.ts';

export interface SoundClip {
  readonly howl: Howl;
  readonly takes: SoundSprite['takes'];
}

export const spriteName = (take: number, loop: boolean): string => `${loop ? 'loop' : 'once'} ${take}`;

/**
 * Loaded clips, by key and recipe. The cache outlives a level, so the next level synthesises only the sounds that
 * differ.
 */
const cache = new Map<string, SoundClip>();

const cacheKeyOf = (key: string, sound: SoundSpec): string => JSON.stringify([key, sound]);

/** Loads a sound sprite into howler. Rejects if the browser cannot load it into Web Audio. */
async function loadClip({ wav, takes }: SoundSprite): Promise<SoundClip> {
  const sprite: Record<string, [number, number, boolean]> = {};
  takes.forEach(({ start, length }, take) => {
    for (const loop of [false, true]) sprite[spriteName(take, loop)] = [start * 1000, length * 1000, loop];
  });
  const src = URL.createObjectURL(new Blob([wav], { type: 'audio/wav' }));
  const howl = new Howl({ src, format: ['wav'], sprite, volume: 0, preload: false });
  try {
    // Add the listeners before calling `load`, which reports some failures synchronously.
    await new Promise((resolve, reject) => {
      howl.once('loaderror', (_id, cause) => reject(new Error(String(cause))));
      howl.once('load', resolve).load();
    });
    // If its request is blocked, howler falls back on an <audio> element, which cannot be wired to the bus.
    if (!(howl as unknown as { _webAudio: boolean })._webAudio) throw new Error('The page may not read blob: URLs.');
    return { howl, takes };
  } catch (error) {
    howl.unload();
    throw error;
  } finally {
    URL.revokeObjectURL(src);
  }
}

export function unloadClips(): void {
  const clips = [...cache.values()];
  cache.clear();
  for (const { howl } of clips) howl.unload();
}

/**
 * Synthesises or decodes a level's sounds, and calls `onReady` as each becomes playable. Unloads cached clips that the
 * level does not use. Never rejects.
 */
export async function loadClips(
  sounds: ReadonlyMap<string, SoundSpec>,
  files: ReadonlyMap<object, Uint8Array>,
  signal: AbortSignal,
  onReady: (key: string, clip: SoundClip) => void,
): Promise<void> {
  // Recordings are never reused, because a file may have changed under the same name.
  const kept = new Map(
    [...sounds].filter(([, sound]) => !files.has(sound)).map(([key, sound]) => [cacheKeyOf(key, sound), key]),
  );
  const missing = new Map(sounds);
  for (const [recipe, clip] of cache) {
    const key = kept.get(recipe);
    if (key !== undefined && missing.delete(key)) onReady(key, clip);
    else if (cache.delete(recipe)) catchAudioErrors(() => clip.howl.unload());
  }
  const add = async (key: string, soundSprite: SoundSprite): Promise<void> => {
    const [clip, sound] = [await loadClip(soundSprite), sounds.get(key)];
    if (!sound || signal.aborted) return void clip.howl.unload();
    cache.set(cacheKeyOf(key, sound), clip);
    onReady(key, clip);
  };
  // Decode one file at a time, because decoding takes several times the memory of its result.
  const decodeFiles = async (): Promise<void> => {
    for (const [key, sound] of missing) {
      const bytes = files.get(sound);
      if (!bytes || signal.aborted) continue;
      await decodeSoundFile(sound, bytes)
        .then((soundSprite) => add(key, soundSprite))
        .catch((error: unknown) => reportSoundFailure(`${sound.file} cannot be decoded, and will be silent.`, error));
    }
  };
  const adding = [decodeFiles()];
  const report = (error: unknown): void => reportSoundFailure('A sound cannot be loaded, and will be silent.', error);
  const recipes = new Map([...missing].filter(([, sound]) => !files.has(sound)));
  await synthesise(recipes, signal, ({ key, sprite }) => adding.push(add(key, sprite).catch(report)));
  await Promise.all(adding);
}
