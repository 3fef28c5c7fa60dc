import { Group } from 'three';
import type { Art } from '../../content/art/art.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { OpenSea } from '../../game/core/surfaces.ts';
import { containsPoint, expandBox, type Box } from '../../space/math/box.ts';
import { atHeight, type Vec } from '../../space/math/vector.ts';
import { Sea, type SeaState } from '../effects/water/sea.ts';
import { bakeShoreMap } from '../effects/water/shore-map.ts';
import { liquidColourOf } from '../effects/water/liquid-look.ts';
import { surfaceOrderOf } from '../effects/water/water-surfaces.ts';
import { neverMoves } from '../level/fixtures.ts';
import { TOWN_HAZE } from '../lighting/uniforms.ts';
import { disposeMesh } from '../renderer/quads.ts';
import type { RenderResources } from '../renderer/render-resources.ts';
import { createGrass, sowGrass } from './grass.ts';
import { groundHeight } from './outland.ts';
import type { Surroundings } from './surroundings.ts';

/** The air is clearer than a town's, so that hills and headlands show from afar. */
const COUNTRY_HAZE = 0.013;
/** How far beyond the level there is surf, in metres. */
const SURF_REACH = 30;
const FAR_SEA = { swell: 0.5, colour: '#17303a' };

/** The level's first `OpenSea`. */
export function openSeaOf(game: ReadonlyGame, art: Art): SeaState | undefined {
  const entity = game.world.all(OpenSea).at(0);
  const body = entity === undefined ? undefined : game.space.bodies.of(entity)?.bounds;
  if (entity === undefined || !body) return undefined;
  return {
    level: body.max.y,
    body,
    swell: game.world.get(entity, OpenSea.swell),
    colour: liquidColourOf(game, art, entity),
  };
}

/** Draws the parts of open country that move: the sea and the grass. Each is one draw call, if the level has it. */
export class CountryView {
  readonly group = new Group();
  private readonly sea: Sea | undefined;
  private readonly grass: ReturnType<typeof createGrass> | undefined;

  constructor(
    private readonly resources: RenderResources,
    private readonly game: ReadonlyGame,
    private readonly art: Art,
    private readonly surroundings: Surroundings,
    bounds: Box,
  ) {
    const { materials, noise, cache } = resources;
    const { terrain, bodies } = game.space;
    const { seaLevel } = surroundings;
    materials.lighting.haze.value = surroundings.isCountry ? COUNTRY_HAZE : TOWN_HAZE;
    const key = [terrain.rooms.all, terrain.solids, String(seaLevel), terrain.horizon];
    const grassy = [...art.materials].filter(([, { grass }]) => grass > 0);
    const isSown = (material: string): boolean => grassy.some(([name]) => name === material);
    if (
      terrain.grounds.some(({ solid }) => isSown(solid.material)) ||
      terrain.rooms.all.some(({ floor }) => isSown(floor))
    ) {
      const tufts = cache.getOrCreate(['grass', key, grassy], () => sowGrass(terrain, art.materials, seaLevel));
      this.group.add((this.grass = createGrass(tufts, materials.lighting)));
    }
    if (seaLevel === -Infinity) return;
    const rocks = bodies.all
      .within(bounds)
      .flatMap(({ entity, hull, opaque }) => (hull && opaque && neverMoves(game.world, entity) ? hull : []));
    const shore = cache.getOrCreate(['shore', key, rocks.map((hull) => hull.bounds)], () => {
      const { outland } = surroundings;
      const bedAt = (x: number, z: number): number => {
        const point = { x, y: seaLevel, z };
        const room = terrain.rooms.at(point);
        return room ? groundHeight(terrain, room, point) : (outland?.heightAt(x, z) ?? -Infinity);
      };
      return bakeShoreMap(expandBox(bounds, SURF_REACH), seaLevel, bedAt, [
        ...terrain.pieces.map(({ hull }) => hull),
        ...rocks,
      ]);
    });
    this.sea = new Sea(materials.lighting, noise, shore);
    this.group.add(this.sea.mesh);
  }

  /** @param sky Whether any outdoor room is visible. */
  update(eye: Vec, sky: boolean): void {
    const { sea, grass, resources } = this;
    this.group.visible = !resources.materials.lighting.lightOnly.value;
    if (grass) {
      grass.visible = sky;
      grass.geometry.instanceCount = Math.ceil(
        grass.geometry.attributes.root.count * Math.min(1, resources.settings.detail),
      );
    }
    if (!sea) return;
    const state = openSeaOf(this.game, this.art) ?? { ...FAR_SEA, level: this.surroundings.seaLevel, body: undefined };
    sea.update(state, eye);
    sea.mesh.renderOrder = surfaceOrderOf(eye, state.level);
    // A sea cave shows the sea without the sky.
    sea.mesh.visible = sky || (state.body !== undefined && containsPoint(state.body, atHeight(eye, state.level)));
  }

  dispose(): void {
    if (this.sea) disposeMesh(this.sea.mesh);
    this.grass?.material.dispose();
  }
}
