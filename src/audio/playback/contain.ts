const reported = new Set<string>();

/** Logs a failure of sound, once for each cause, since most repeat on every frame. */
export function reportSoundFailure(summary: string, error: unknown): void {
  const cause = `${summary} ${String(error)}`;
  if (reported.has(cause)) return;
  reported.add(cause);
  console.error(summary, error);
}

/** Runs audio code so that an exception costs a sound, and never reaches the game. */
export function contain<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    reportSoundFailure('Sound failed, and the game goes on.', error);
    return undefined;
  }
}
