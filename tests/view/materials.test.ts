import { BoxGeometry, Color } from 'three';
import { expect, test } from 'vitest';
import { boxUvs } from '../../src/view/materials/box-uvs.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { art } from './site.ts';

test('box UVs are in metres, with v up', () => {
  const uvs = boxUvs(new BoxGeometry(2, 3, 4)).getAttribute('uv');
  // The first face looks along +x.
  expect(Array.from(uvs.array).slice(0, 8)).toEqual([2, 1.5, -2, 1.5, 2, -1.5, -2, -1.5]);
});

test('paint gives every vertex the layer, the scale and the tint', () => {
  const painted = new MaterialLibrary(art).paint(new BoxGeometry(), 'gold', new Color(1, 0.5, 0));
  expect(Array.from(painted.getAttribute('coat').array).slice(-4, -1)).toEqual([
    [...art.materials.keys()].indexOf('gold'),
    2,
    1,
  ]);
  expect(Array.from(painted.getAttribute('color').array).slice(-3)).toEqual([1, 0.5, 0]);
});

test('an unknown material is named in the error', () => {
  expect(() => new MaterialLibrary(art).paint(new BoxGeometry(), 'cheese')).toThrow('There is no material "cheese".');
});

test('metal and tile are loud, and carpet and moss quiet', () => {
  expect(['iron', 'tile', 'stone', 'carpet', 'moss'].map((key) => art.materials.get(key)?.loudness)).toEqual([
    6, 6, 0, -10, -10,
  ]);
});
