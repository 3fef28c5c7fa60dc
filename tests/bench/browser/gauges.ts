import type { Page } from '@playwright/test';

declare const window: { held: Record<string, number> };

/** Counts what the page makes and has not given back, at the browser's own interfaces. */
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
  // One that is cut off from the speakers is never run, and so never says that it has ended.
  const [source, sounding] = [AudioBufferSourceNode.prototype, new WeakSet()];
  const { start, disconnect } = source;
  function end() { if (sounding.delete(this)) held.voices--; }
  source.start = function (...when) { start.apply(this, when); sounding.add(this); held.voices++; this.addEventListener('ended', end); };
  source.disconnect = function (...from) { disconnect.apply(this, from); end.call(this); };
}`;

export type Reading = Record<string, number>;

/** Collects garbage, and then reads every gauge. Some bytes of the heap may be left out. */
export type Gauges = (spared?: number) => Promise<Reading>;

/** Call it before the page loads. */
export async function fitGauges(page: Page): Promise<Gauges> {
  await page.addInitScript(COUNTERS);
  const browser = await page.context().newCDPSession(page);
  return async (spared = 0) => {
    await browser.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await browser.send('Runtime.getHeapUsage');
    const megabytes = Math.round((usedSize + backingStorageSize - spared) / 1e5) / 10;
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
