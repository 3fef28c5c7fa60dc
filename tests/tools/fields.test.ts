// Pools and clouds in the overlay, the editor and `check`.
import { describe, expect, test } from 'vitest';
import { lintLevel } from '../../src/content/lint/lint-level.ts';
import { nameOf } from '../../src/rules/names.ts';
import { boundsOf, boxAround } from '../../src/space/math/box.ts';
import { ZERO, normalise, subtract, vec } from '../../src/space/math/vector.ts';
import { needsMarker } from '../../src/tools/drawing/needs-marker.ts';
import { polylineLength } from '../../src/tools/drawing/polylines.ts';
import { Trial } from '../../src/tools/editor/viewport/trial.ts';
import { NO_FILTER } from '../../src/tools/filter.ts';
import { DeliveryStreams } from '../../src/tools/overlay/delivery-streams.ts';
import { overlayLayers } from '../../src/tools/overlay/layers/layers.ts';
import { pickEntity } from '../../src/tools/overlay/pick.ts';
import { regionOutline } from '../../src/tools/overlay/region-shapes.ts';
import { buildEntityReport } from '../../src/tools/overlay/report.ts';
import { openWorkingCopy } from '../editor/working-copy.ts';
import { HALL, play, start } from '../play.ts';

const entities = {
  start: start([0, 0, 8]),
  slick: { is: 'OilPuddle', at: [0, 0, 0], scale: [5, 1, 2], props: { Shape: { form: 'box' } } },
  crate: { is: 'Crate', at: [-2, 0, 0] },
  fumes: { is: 'GasCloud', at: [6, 0, -6] },
};

describe('the overlay', () => {
  const frameOf = (game) => {
    const nearby = game.space.bodies.within(boxAround(ZERO, vec(20, 20, 20)));
    return { game, streams: new DeliveryStreams(game), filter: NO_FILTER, now: game.tick, nearby, inspected: 0 };
  };

  test('picks a pool or a cloud anywhere on its region, and what stands in it', async () => {
    const { game, nearby } = frameOf(await play({ entities }));
    const inCloud = game.space.fields.regionOf(game.world.named('fumes')).shapes.at(-1).point;
    const eye = vec(0, 3, 5);
    const picked = (...at) => nameOf(game.world, pickEntity(game, nearby, eye, normalise(subtract(vec(...at), eye))));
    expect([picked(2.8, 0, 1), picked(-2, 0.3, 0), picked(...Object.values(inCloud)), picked(0, 0, 3)]).toEqual([
      'slick',
      'crate',
      'fumes',
      'nobody',
    ]);
    // This ray runs exactly between two rows of cells.
    expect(picked(0, 0, 1)).toBe('slick');
  });

  test('outlines a pool by its shore, and reports its litres', async () => {
    const { game, streams } = frameOf(await play({ entities }));
    const slick = game.world.named('slick');
    const region = game.space.fields.regionOf(slick);
    const shore = regionOutline(region);
    expect(shore).toHaveLength(4);
    expect(shore.reduce((sum, line) => sum + polylineLength(line), 0)).toBeCloseTo(2 * (6 + 2.5));
    expect(boundsOf(regionOutline(region, 1).flat()).max.x).toBeCloseTo(4);
    expect(buildEntityReport(game, streams, slick).sections.region.slice(0, 2)).toMatchObject([
      { detail: '45 litres' },
      { detail: 'up to 3 mm' },
    ]);
  });

  test('has layers only for the fields that hold anything, and counts the cells that flow', async () => {
    const counts = (game) =>
      Object.fromEntries(
        overlayLayers(frameOf(game)).flatMap((layer) =>
          layer.group === 'fields' ? [[layer.name, layer.count()]] : [],
        ),
      );
    expect(counts(await play({}))).toEqual({});
    expect(counts(await play({ entities }))).toMatchObject({ depth: 240, flow: 0 });
    const burning = await play({ rooms: { hall: { ...HALL.hall, floor: 'planks' } } }, [
      { do: 'kindle', at: [5, 0, 5] },
    ]);
    expect(counts(burning).heat).toBe(4 * Number(burning.evaluate(['ablaze'])));
    const poured = await play({}, [{ do: 'pour', type: 'WaterPuddle', litres: 300, at: [5, 0, 5] }, { wait: 0.5 }]);
    expect(counts(poured).flow).toBeGreaterThan(20);
  });
});

describe('the editor', () => {
  test('treats a puddle and a cloud as bodies, and a trial lists one spill once', async () => {
    const game = await play({ entities });
    for (const id of ['slick', 'fumes'])
      expect(needsMarker(game.world, game.space.bodies.of(game.world.named(id)))).toBe(false);
    const before = game.hash();
    const trial = new Trial(game, '', { stimulus: 'Fire', intensity: 10, target: 'slick' });
    for (let frame = 0; frame < 40; frame++) trial.advance(0.1, () => {});
    const lines = trial.log.map(({ stimulus, receiverName, reactions }) =>
      [nameOf(game.world, stimulus), receiverName.split('#')[0], ...reactions.map(({ outcome }) => outcome)].join(),
    );
    expect(lines).toContainEqual(expect.stringMatching(/^Fire,crate/));
    expect(new Set(lines).size).toBe(lines.length);
    expect(game.hash()).toBe(before);
  });
});

describe('check', () => {
  async function warningsOf(more, ...effects) {
    const events = { go: { when: [{ trigger: 'start' }], effects } };
    const level = { format: 1, rooms: HALL, entities: { ...entities, ...more }, events };
    const { model, errors } = await openWorkingCopy({ 'level.json': JSON.stringify(level) });
    expect(errors).toEqual([]);
    return lintLevel(model.mission).map(({ message }) => message);
  }
  const at = [0, 1, 0];

  test('says nothing of fluids that are placed, poured and drained', async () => {
    const corner = { is: 'WaterPuddle', at: [9.9, 0, 9.9], scale: 4 };
    const poured = ['Smoke', 'SpiltOil'].map((type) => ({ do: 'pour', type, litres: 5, at }));
    const drained = ['Puddle', 'Watery'].map((type) => ({ do: 'drain', type, litres: 5, at }));
    expect(await warningsOf({ corner }, ...poured, ...drained)).toEqual([]);
  });

  test('warns of pouring or draining what is no fluid, and of a puddle that starts in a wall', async () => {
    const lost = { is: 'WaterPuddle', at: [10.4, 0, 0], scale: 2 };
    const effects = [
      { do: 'pour', type: 'Crate', litres: 5, at },
      { do: 'drain', type: 'DeepWater', litres: 5, at },
    ];
    expect((await warningsOf({ lost }, ...effects)).toSorted()).toEqual([
      expect.stringMatching(/"Crate" is no liquid or gas, so none can be poured/),
      expect.stringMatching(/"DeepWater" is no liquid or gas, so none can be drained/),
      expect.stringMatching(/"lost" is inside a wall/),
    ]);
  });
});
