import { AdditiveBlending, BoxGeometry, Group, Mesh, ShaderMaterial, Vector3, type Texture } from 'three';
import { middleOfPrism } from '../../space/math/prism.ts';
import { addScaled, distance, dot, scale, vec } from '../../space/math/vector.ts';
import { isOpening } from '../../space/terrain/opening.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { UNDERWATER_RENDER_ORDER, type WaterSurfaces } from '../effects/water/water-surfaces.ts';
import { MOONBEAM_FRAGMENT, MOONBEAM_VERTEX } from './moonbeam-shader.ts';
import { skyOpeningsOf, type SkyOpening } from './sky-openings.ts';
import type { LightingUniforms } from './uniforms.ts';

interface Moonbeam extends SkyOpening {
  readonly room: Room;
  readonly mesh: Mesh;
}

/** Draws shafts of moonlight in rooms, from each opening that leads out of doors. */
export class Moonbeams {
  readonly group = new Group();
  private readonly geometry = new BoxGeometry().translate(0.5, 0.5, 0.5);
  private readonly material: ShaderMaterial;
  private readonly beams: readonly Moonbeam[];

  constructor(
    private readonly rooms: Rooms,
    private readonly lighting: LightingUniforms,
    noise: Texture,
  ) {
    this.material = new ShaderMaterial({
      name: 'moonbeams',
      vertexShader: MOONBEAM_VERTEX,
      fragmentShader: MOONBEAM_FRAGMENT,
      uniforms: { ...lighting, noise: { value: noise } },
      transparent: true,
      depthWrite: false,
      blending: AdditiveBlending,
    });
    this.beams = rooms.all
      .filter((room) => !room.sky && !isOpening(rooms, room))
      .flatMap((room) =>
        skyOpeningsOf(rooms, room).map((opening) => ({
          ...opening,
          room,
          mesh: new Mesh(this.geometry, this.material),
        })),
      );
    for (const { mesh } of this.beams) {
      mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
      this.group.add(mesh);
    }
  }

  /** @param drawAll Draws even the beams that the moon does not light, which compiles their shader. */
  update(visible: ReadonlySet<Room>, drawAll: boolean, water: WaterSurfaces): void {
    const moon = this.lighting.moon.value;
    const direction = vec(-moon.x, -moon.y, -moon.z);
    for (const { room, mesh, corner, across, up, inward } of this.beams) {
      mesh.frustumCulled = !drawAll;
      mesh.visible = drawAll || (moon.w > 0 && dot(direction, inward) > 0.1 && visible.has(room));
      if (!mesh.visible) continue;
      mesh.renderOrder = water.covers(middleOfPrism(room.parts[0])) ? UNDERWATER_RENDER_ORDER : 0;
      // The beam ends about where light from the upper middle of the opening would hit the floor or a wall.
      const from = addScaled(addScaled(addScaled(corner, across, 0.5), up, 0.8), inward, 0.01);
      const longest = distance(room.bounds.min, room.bounds.max);
      const fraction = this.rooms.exit(from, addScaled(from, direction, longest))?.fraction ?? 1;
      const [x, y, z] = [across, up, scale(direction, longest * fraction)].map((axis) => new Vector3().copy(axis));
      mesh.matrixWorld.makeBasis(x, y, z).setPosition(corner.x, corner.y, corner.z);
    }
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
