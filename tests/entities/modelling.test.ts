import { Triangle, type Mesh } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { ART_LIMITS } from '../../src/content/art/limits.ts';
import { extentOf, rounded, verticesOf } from './measure.ts';
import { ViewHarness, artWith } from './view-harness.ts';

function build(parts: readonly unknown[], others: Record<string, unknown> = {}): Mesh {
  const stage = new ViewHarness(artWith({ ...others, trial: { parts } }));
  stage.put('trial');
  stage.play();
  return stage.entities.group.children[0] as Mesh;
}

/** The signed volume of a mesh, which is negative if its faces point inwards. */
function volumeOf(mesh: Mesh): number {
  const vertices = verticesOf(mesh);
  const corners = [...(mesh.geometry.index?.array ?? [])].map((index) => vertices[index]);
  let volume = 0;
  for (let first = 0; first < corners.length; first += 3) {
    const { a, b, c } = new Triangle(corners[first], corners[first + 1], corners[first + 2]);
    volume += a.dot(b.clone().cross(c)) / 6;
  }
  return volume;
}

describe('each shape is closed, faces outwards and has its size', () => {
  test.each([
    [{ box: [1, 2, 3] }, 6],
    [{ box: [1, 1, 1], bevel: 0.1 }, 0.945],
    [{ box: [1, 1, 1], taper: [0.5, 1] }, 0.75],
    [{ cylinder: [1, 2], sides: 64 }, 2 * Math.PI],
    [{ cylinder: [1, 3, 0], sides: 64 }, Math.PI],
    [{ sphere: 1, sides: 64 }, (4 / 3) * Math.PI],
    [{ lathe: { y: [0, 0, 1, 1], radius: [0, 1, 1, 0], depth: [0, 2, 2, 0] }, sides: 64 }, 2 * Math.PI],
    [{ tube: { x: [0, 3], z: [0, 4], radius: 0.5 }, sides: 64 }, 1.25 * Math.PI],
    [{ extrude: { x: [0, 2, 0], y: [0, 0, 1], depth: 0.5 } }, 0.5],
    [{ box: [1, 1, 1], at: [2, 0, 2], mirror: 'xz' }, 4],
    [{ box: [1, 1, 1], flip: true }, 1],
  ])('%j', (part, volume) => expect(volumeOf(build([part])) / volume).toBeCloseTo(1, 2));
});

test('a part is scaled, turned, moved, repeated and then mirrored', () => {
  const repeat = { count: 3, step: [0, 1, 0] };
  const { min, max } = extentOf(
    build([{ box: [1, 1, 1], scale: [4, 1, 1], turn: [0, 90, 0], at: [3, 0, 0], repeat, mirror: 'x' }]),
  );
  expect([rounded(min), rounded(max)]).toEqual([
    [-3.5, -0.5, -2],
    [3.5, 2.5, 2],
  ]);
});

test('an included model takes the colour of the including part, also in the parts that it inherits', () => {
  const base = { material: 'cloth', parts: [{ box: [1, 1, 1] }] };
  const mesh = build([{ model: 'heir', colour: '#ff0000' }], { base, heir: { like: 'base' } });
  expect(mesh.geometry.getAttribute('color').array.slice(0, 3)).toEqual(Float32Array.of(1, 0, 0));
});

test('varied copies are the same on every run', () => {
  const part = { box: [1, 1, 1], repeat: { count: 5 }, vary: { at: [2, 0, 0] } };
  const extent = extentOf(build([part]));
  expect(extent.max.x - extent.min.x).toBeGreaterThan(2);
  expect(extentOf(build([part]))).toEqual(extent);
});

test('models that include or inherit from each other in a cycle are each built once', () => {
  const first = { like: 'second', parts: [{ box: [1, 1, 1] }, { model: 'trial' }] };
  const second = { like: 'first', parts: [{ box: [1, 2, 1] }] };
  expect(volumeOf(build([{ model: 'first' }], { first, second }))).toBeCloseTo(3);
});

test('repeats within repeats are cut short, with a warning', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const many = (part: object): object => ({ parts: [part], repeat: { count: 256 } });
  const mesh = build([many(many(many(many({ sphere: 1, sides: 64 }))))]);
  expect(mesh.geometry.getAttribute('position').count).toBeLessThanOrEqual(2 * ART_LIMITS.modelVertices);
  expect(warn).toHaveBeenCalledExactlyOnceWith('The model "trial" is too large, and was cut short.');
});

test.each([
  [{ parts: [{ box: [1, 1, 1], sphere: 1 }] }, 'A part has one of'],
  [{ parts: [{ lathe: { y: [0, 1, 2], radius: [1, 1] } }] }, 'equally long'],
  [{ parts: [{ box: [1, 1, 1], colour: 'red' }] }, 'A colour is written like'],
  [{ joints: { lid: {} }, parts: [{ box: [1, 1, 1], joint: 'lib' }] }, /no joint .*lib.* It has: lid/],
  [{ drives: [{ field: 'Door.open', animation: 'open' }] }, 'no animation'],
  [{ joints: { lid: {} }, animations: { open: { joints: { lid: { at: [1, 0], y: [0, 1] } } } } }, 'must rise'],
])('%j is refused', (trial, message) => expect(() => artWith({ trial })).toThrow(message));
