import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { test } from './player.ts';

for (const name of ['crate-begets-crate', 'overlapping-rooms']) {
  test(`the page plays on in the level of ${name}`, async ({ player }) => {
    const { level } = JSON.parse(readFileSync(`tests/cases/runaway/${name}.json`, 'utf8'));
    await player.play({ ...level, entities: { start: { is: 'PlayerStart', at: [1.5, 0, 1.5], yaw: -135 } } });
    await player.ticks(30);
    expect(await player.brightness()).toBeGreaterThan(2);
  });
}
