import { expect, test } from 'vitest';
import type { ModelSpec } from '../../src/content/art/models.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { assembleModel } from '../../src/view/modelling/assemble.ts';
import { piecesOf } from '../../src/view/modelling/pieces.ts';
import { art } from './stock-art.ts';

test('a model gives every vertex the layer, the scale and the tint of its part', () => {
  const model = { parts: [{ box: [1, 1, 1], colour: '#ff0000' }] } as ModelSpec;
  const painted = assembleModel(piecesOf(new Map(), 'ingot', model, 'gold'), new MaterialLibrary(art));
  expect(Array.from(painted.getAttribute('materialParams').array).slice(-4, -1)).toEqual([
    [...art.materials.keys()].indexOf('gold'),
    2,
    1,
  ]);
  expect(Array.from(painted.getAttribute('color').array).slice(-3)).toEqual([1, 0, 0]);
});

test('an unknown material is named in the error', () => {
  expect(() => new MaterialLibrary(art).paramsOf('cheese')).toThrow('There is no material "cheese".');
});

test('metal and tile are loud, and carpet and moss quiet', () => {
  expect(['iron', 'tile', 'stone', 'carpet', 'moss'].map((key) => art.materials.get(key)?.loudness)).toEqual([
    6, 6, 0, -10, -10,
  ]);
});
