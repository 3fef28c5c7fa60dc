import { PerspectiveCamera } from 'three';
import { describe, expect, it } from 'vitest';
import type { Simulation } from '../../src/game/simulation.ts';
import { nameOf } from '../../src/rules/names.ts';
import { boxAround } from '../../src/space/math/box.ts';
import { ZERO, normalise, subtract, vec } from '../../src/space/math/vector.ts';
import { LabelPlacer, rectsOverlap } from '../../src/tools/drawing/label-placer.ts';
import { pointOnPolyline, slicePolyline } from '../../src/tools/drawing/polylines.ts';
import { Projector } from '../../src/tools/drawing/projector.ts';
import { NO_FILTER } from '../../src/tools/filter.ts';
import { DeliveryStreams, TRAVEL_TICKS } from '../../src/tools/overlay/delivery-streams.ts';
import { deliveryPolyline, streamLabel } from '../../src/tools/overlay/layers/deliveries.ts';
import { overlayLayers } from '../../src/tools/overlay/layers/layers.ts';
import { markerStateText } from '../../src/tools/overlay/layers/markers.ts';
import { reachesIn } from '../../src/tools/overlay/layers/reach.ts';
import { Legend } from '../../src/tools/overlay/legend.ts';
import { pickEntity } from '../../src/tools/overlay/pick.ts';
import { buildEntityReport } from '../../src/tools/overlay/report.ts';
import { TWO_ROOMS, play, start, stimulate } from '../play.ts';

const listens = [{ id: 'hear', stimulus: 'Chime', min: 2, effects: [] }];
const LEVEL = {
  rooms: TWO_ROOMS,
  vars: { ringing: true },
  types: {
    Chime: { is: 'Stimulus' },
    Bell: {
      is: 'Object',
      props: { Health: { max: 7 } },
      sources: [
        { id: 'ring', stimulus: 'Chime', via: 'radius', radius: 4, intensity: 3, period: 0.5, if: ['var', 'ringing'] },
      ],
    },
    Cracked: { is: 'Meta', props: { Label: { text: 'cracked bell' } } },
  },
  entities: {
    me: start([1, 0, 5]),
    bell: { is: 'Bell', with: ['Cracked'], at: [5, 1, 1], props: { Health: { points: 2 } } },
    beside: { is: 'Object', at: [4, 1, 1], receptrons: listens },
    beyond: { is: 'Object', at: [7, 1, 1], receptrons: listens },
    lever: { is: 'Lever', at: [1, 1, 2], links: { Controls: ['either'] } },
    either: { is: 'Or', at: [2, 2, 2], links: { Controls: ['later'] } },
    later: { is: 'Delay', at: [3, 2, 2] },
  },
};

function run(game: Simulation, streams: DeliveryStreams, ticks: number, ...effects: object[]): void {
  for (let tick = 0; tick < ticks; tick++) {
    game.step({ buttons: 0, effects: tick === 0 ? effects : [] });
    streams.afterTick();
  }
}

async function watch(ticks: number, ...effects: object[]) {
  const game = await play(LEVEL);
  const streams = new DeliveryStreams(game);
  run(game, streams, ticks, ...effects);
  const nearby = game.space.bodies.within(boxAround(ZERO, vec(30, 30, 30)));
  return { game, streams, filter: NO_FILTER, nearby, now: game.tick, inspected: 0 };
}

describe('deliveries', () => {
  it('merges a periodic source into one stream per receiver, and stops a blocked one at the wall', async () => {
    const frame = await watch(120);
    const streams = frame.streams.live();
    expect(streams.map((stream) => streamLabel(frame, stream))).toEqual([
      { title: 'Chime 3', detail: 'not to beyond: a wall is in the way · ×4' },
      { title: 'Chime 3', detail: '×4' },
    ]);
    expect(streams.map(({ latest }) => deliveryPolyline(latest).map(({ x }) => x))).toEqual([
      [5, 6],
      [5, 4],
    ]);
    run(frame.game, frame.streams, 360, { do: 'set', var: 'ringing', to: false });
    expect(frame.streams.live()).toEqual([]);
  });

  it('follows a path as far as it got', () => {
    const path = [vec(0, 0, 0), vec(2, 0, 0), vec(2, 0, 6)];
    expect(deliveryPolyline({ path, from: path[0], to: path[2] })).toEqual(path);
    expect(deliveryPolyline({ path, blocked: { at: vec(2, 0, 1) } })).toEqual([path[0], path[1], vec(2, 0, 1)]);
    expect(slicePolyline(path, 0.125, 0.5)).toEqual([vec(1, 0, 0), vec(2, 0, 0), vec(2, 0, 2)]);
    expect(pointOnPolyline([ZERO, ZERO], 0.5)).toEqual(ZERO);
  });

  it('shows a chain a step at a time, also when rebuilt from past deliveries', async () => {
    const { game } = await watch(1, stimulate('lever', 'Use'));
    const streams = new DeliveryStreams(game);
    streams.rebuild(game.record.deliveries);
    const steps = streams.live().filter(({ latest }) => latest.via === 'effect' || latest.via === 'signal');
    expect(steps.map(({ latest, lag }) => [latest.receiverName, lag / TRAVEL_TICKS])).toEqual([
      ['lever', 0],
      ['either', 1],
      ['later', 2],
    ]);
    const states = ['either', 'later'].map((id) => markerStateText(game.world, game.world.named(id), game.tick));
    expect(states).toEqual(['Or · 1 of 1 on', 'Delay · on in 1.0 s']);
  });
});

describe('layers', () => {
  it('draws a reach only while its test holds', async () => {
    const frame = await watch(1);
    const rings = (): boolean => reachesIn(frame).some(({ source }) => source.name === 'ring');
    expect(rings()).toBe(true);
    run(frame.game, frame.streams, 1, { do: 'set', var: 'ringing', to: false });
    expect(rings()).toBe(false);
  });

  it("starts with the level's links on and the engine's folded away, and switches by keys", async () => {
    const layers = overlayLayers(await watch(1));
    const legend = new Legend();
    const row = (name: string) => legend.rows(layers).find((each) => each.name === name);
    expect(row('Controls')).toMatchObject({ count: 2, on: true });
    expect(row('IsA')).toBeUndefined();
    legend.move(legend.rows(layers), -1);
    legend.toggle(legend.rows(layers).find(({ current }) => current));
    legend.move(legend.rows(layers), 1);
    expect(row('IsA')).toMatchObject({ on: false, current: true });
    legend.toggle(row('IsA'));
    expect(row('IsA').on).toBe(true);
  });

  it('changes nothing by reading', async () => {
    const frame = await watch(40, stimulate('lever', 'Use'));
    const before = frame.game.hash();
    new Legend().rows(overlayLayers(frame));
    for (const { entity } of frame.nearby) buildEntityReport(frame.game, frame.streams, entity);
    expect(frame.game.hash()).toBe(before);
  });
});

describe('the inspector', () => {
  it('says where each value and rule came from, and what each delivery did', async () => {
    const { game, streams } = await watch(30, stimulate('beside', 'Chime', 1));
    const { order, sections } = buildEntityReport(game, streams, game.world.named('bell'));
    expect(order).toEqual(['Cracked', 'Meta', 'Bell', 'Object']);
    expect(sections.properties.find(({ title }) => title === 'Health')).toMatchObject({
      fields: [{ text: 'points\u00a02', field: { name: 'points' } }],
      detail: 'points\u00a02',
      origin: 'own',
      parts: [{ title: '', detail: 'max\u00a07', origin: 'Bell' }],
    });
    expect(sections.properties.find(({ title }) => title === 'Label').origin).toBe('Cracked');
    expect(sections.sources).toMatchObject([
      { detail: 'ring · 3 by radius 4 m · every 0.5 s · its “if” holds', origin: 'Bell' },
    ]);
    expect(buildEntityReport(game, streams, game.world.named('beside')).sections.deliveries).toMatchObject([
      { title: 'Chime 3', detail: 'from bell by radius', parts: [{ title: 'hear', detail: 'ran' }] },
      { title: 'Chime 1', parts: [{ title: 'hear', detail: 'too weak' }] },
    ]);
  });

  it('picks bodies and markers', async () => {
    const { game, nearby } = await watch(1);
    const eye = vec(1, 1.66, 5);
    const picked = (x: number, y: number, z: number): string =>
      nameOf(game.world, pickEntity(game, nearby, eye, normalise(subtract(vec(x, y, z), eye))));
    expect([picked(1, 1, 2), picked(2.1, 2, 2), picked(0, 3, 5)]).toEqual(['lever', 'either', 'nobody']);
  });
});

describe('drawing', () => {
  it('projects as the camera does, clips a line to the near plane, and detects occlusion by walls', async () => {
    const { game } = await watch(1);
    const camera = new PerspectiveCamera(90, 2);
    camera.position.set(5, 1, 5);
    camera.updateMatrixWorld();
    const projection = new Projector(camera, game.space, 800, 400);
    expect(projection.toScreen(vec(6, 2, 3))).toEqual({ x: expect.closeTo(500), y: expect.closeTo(100) });
    expect(projection.rayDirection({ x: 500, y: 100 })).toEqual({
      x: expect.closeTo(0.408),
      y: expect.closeTo(0.408),
      z: expect.closeTo(-0.816),
    });
    expect(projection.toScreen(vec(5, 1, 6))).toBeUndefined();
    expect(projection.projectPolygon([vec(5, 0, 3), vec(5, 0, 9)]).map(({ y }) => Math.round(y))).toEqual([300, 1533]);
    expect([vec(5, 1, 1), vec(7, 1, 0.5)].map((point) => projection.isOccluded(point))).toEqual([false, true]);
  });

  it('never lets labels overlap, and leaves out those with no room', () => {
    const panel = { x: 0, y: 0, width: 390, height: 400 };
    const room = new LabelPlacer({ width: 800, height: 400 }, [panel]);
    const placed = Array.from({ length: 30 }, () => room.place({ x: 400, y: 200 }, 90, 16)).filter(Boolean);
    expect(placed).toHaveLength(5);
    for (const rect of placed) expect([panel, ...placed].filter((other) => rectsOverlap(rect, other))).toEqual([rect]);
  });
});
