const reported = new Set<string>();

/** Logs an audio failure once for each cause, because most failures repeat on every frame. */
export function reportSoundFailure(summary: string, error: unknown): void {
  const cause = `${summary} ${String(error)}`;
  if (reported.has(cause)) return;
  reported.add(cause);
  console.error(summary, error);
}

/** Runs audio code and logs any exception, so that a failure loses a sound but never stops the game. */
export function catchAudioErrors<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    reportSoundFailure('Sound failed, and the game goes on.', error);
    return undefined;
  }
}
