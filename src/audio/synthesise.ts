import type { SoundSpec } from '../content/art/sounds.ts';
import type { Made, Order } from './synth/worker.ts';

/** Makes the sounds in a worker, shortest first, since steps are needed before bells. It never rejects. */
export function synthesise(
  sounds: ReadonlyMap<string, SoundSpec>,
  signal: AbortSignal,
  onMade: (made: Made) => void,
): Promise<void> {
  const order: Order = [...sounds].toSorted(([, a], [, b]) => a.length - b.length);
  if (order.length === 0 || signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const worker = new Worker(new URL('./synth/worker.ts', import.meta.url), { type: 'module' });
    let left = order.length;
    const finish = (): void => {
      worker.terminate();
      resolve();
    };
    worker.addEventListener('message', ({ data }: MessageEvent<Made>) => {
      if (!signal.aborted) onMade(data);
      if (--left === 0) finish();
    });
    worker.addEventListener('error', ({ message }) => {
      console.error(`${left} sounds could not be made, and will be silent.`, message);
      finish();
    });
    signal.addEventListener('abort', finish);
    worker.postMessage(order);
  });
}
