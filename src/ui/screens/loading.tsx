import type { JSX } from 'preact';

/** The stages of loading in order, each with the fraction of the total time that has usually passed when it begins. */
const STAGES = {
  reading: [0.04, 'Reading the plans…'],
  peopling: [0.2, 'Setting the watch…'],
  building: [0.3, 'Raising the walls…'],
  compiling: [0.5, 'Mixing the colours…'],
  lighting: [0.75, 'Lighting the lamps…'],
} as const;

export type LoadingStage = keyof typeof STAGES;

export function Loading({ stage }: { readonly stage: LoadingStage }): JSX.Element {
  const [done, words] = STAGES[stage];
  return (
    <section class="screen middle opaque" aria-label="Loading" aria-busy="true">
      <div>
        <div class="flame" />
        <h1>Lampblack</h1>
        <div class="progress" role="progressbar" aria-label="Loaded" aria-valuenow={100 * done} aria-valuetext={words}>
          <i style={{ transform: `scaleX(${done})` }} />
        </div>
        <p class="aside">{words}</p>
      </div>
    </section>
  );
}
