import type { Page } from '@playwright/test';

declare const window: { held: Record<string, number> };

/** A page script that counts the audio and WebGL objects which have been created and not yet released. */
const COUNTERS = `{
  const held = (window.held = { voices: 0 });
  const gl = WebGL2RenderingContext.prototype;
  const kinds = { buffers: 'Buffer', bindings: 'VertexArray', textures: 'Texture', programs: 'Program' };
  for (const [name, kind] of Object.entries(kinds)) {
    const [create, remove, live] = [gl['create' + kind], gl['delete' + kind], new WeakSet()];
    held[name] = 0;
    gl['create' + kind] = function () { const made = create.call(this); live.add(made); held[name]++; return made; };
    gl['delete' + kind] = function (made) { if (live.delete(made)) held[name]--; remove.call(this, made); };
  }
  // A source that is disconnected from the output never runs, and so never fires its "ended" event.
  const [source, sounding] = [AudioBufferSourceNode.prototype, new WeakSet()];
  const { start, disconnect } = source;
  function end() { if (sounding.delete(this)) held.voices--; }
  source.start = function (...when) { start.apply(this, when); sounding.add(this); held.voices++; this.addEventListener('ended', end); };
  source.disconnect = function (...from) { disconnect.apply(this, from); end.call(this); };
}`;

export type Reading = Record<string, number>;

/** Collects garbage, and then reads every gauge. Some bytes of the heap may be left out. */
export type Gauges = (excludedBytes?: number) => Promise<Reading>;

/** Installs the counters, and returns a function that reads them. Call it before the page loads. */
export async function fitGauges(page: Page): Promise<Gauges> {
  await page.addInitScript(COUNTERS);
  const browser = await page.context().newCDPSession(page);
  return async (excludedBytes = 0) => {
    await browser.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await browser.send('Runtime.getHeapUsage');
    const megabytes = Math.round((usedSize + backingStorageSize - excludedBytes) / 1e5) / 10;
    return { 'heap MB': megabytes, ...(await page.evaluate(() => window.held)) };
  };
}

/** Voices come and go, so their peak is allowed a few more. Programs are allowed none. */
const allowed = (name: string, peak: number): number =>
  name === 'programs' ? peak : name === 'voices' ? peak + 6 : peak * 1.05;

/** Prints the readings, and names the gauges whose peak in the second half is above that of the first. */
export function risen(title: string, readings: Reading[]): string[] {
  console.log(`\n${title}`);
  const half = Math.ceil(readings.length / 2);
  return Object.keys(readings[0]).flatMap((name) => {
    const values = readings.map((reading) => reading[name]);
    console.log(`  ${name.padEnd(10)}${values.map((value) => String(value).padStart(7)).join('')}`);
    const [early, late] = [Math.max(...values.slice(0, half)), Math.max(...values.slice(half))];
    return late > allowed(name, early) ? [`${title}: ${name} rose from ${early} to ${late}.`] : [];
  });
}
