import { AdditiveBlending, BoxGeometry, Group, Matrix4, Mesh, ShaderMaterial, Vector3, type Texture } from 'three';
import { centreOf, sizeOf } from '../../space/math/box.ts';
import { AXES, type Vec } from '../../space/math/vector.ts';
import { isOpening } from '../../space/terrain/opening.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { UNDERWATER_RENDER_ORDER, type WaterSurfaces } from '../effects/water/water-surfaces.ts';
import { roomSidesOf } from '../level/room-sides.ts';
import { surfaceToWorld } from '../level/surface-frame.ts';
import { MOONBEAM_FRAGMENT, MOONBEAM_VERTEX } from './moonbeam-shader.ts';
import type { LightingUniforms } from './uniforms.ts';

interface Beam {
  readonly room: Room;
  readonly mesh: Mesh;
  /** The opening's lower left corner, its two edges, and its normal into the room. */
  readonly corner: Vector3;
  readonly across: Vector3;
  readonly up: Vector3;
  readonly inward: Vector3;
}

/** Draws shafts of moonlight in rooms, from each opening that leads out of doors. */
export class Moonbeams {
  readonly group = new Group();
  private readonly geometry = new BoxGeometry().translate(0.5, 0.5, 0.5);
  private readonly material: ShaderMaterial;
  private readonly beams: readonly Beam[];

  constructor(
    rooms: Rooms,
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
    const leadsOut = (point: Vec): boolean => {
      const beyond = rooms.at(point);
      return (
        !!beyond &&
        (beyond.sky || (isOpening(rooms, beyond) && rooms.intersecting(beyond.bounds).some(({ sky }) => sky)))
      );
    };
    this.beams = rooms.all
      .filter((room) => !room.sky && !isOpening(rooms, room))
      .flatMap((room) => {
        const { walls, ceiling } = roomSidesOf(rooms, room);
        return [...walls, ceiling].flatMap(({ frame, openings }) =>
          openings
            .filter(({ min, max }) => leadsOut(surfaceToWorld(frame, (min.x + max.x) / 2, (min.y + max.y) / 2, -0.01)))
            .map((opening) => ({
              room,
              mesh: new Mesh(this.geometry, this.material),
              corner: new Vector3().copy(surfaceToWorld(frame, opening.min.x, opening.min.y)),
              across: new Vector3().copy(frame.x).multiplyScalar(sizeOf(opening).x),
              up: new Vector3().copy(frame.y).multiplyScalar(sizeOf(opening).y),
              inward: new Vector3().copy(frame.z),
            })),
        );
      });
    for (const { mesh } of this.beams) {
      mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
      this.group.add(mesh);
    }
  }

  /** @param drawAll Draws even the beams that the moon does not light, which compiles their shader. */
  update(visible: ReadonlySet<Room>, drawAll: boolean, water: WaterSurfaces): void {
    const moon = this.lighting.moon.value;
    for (const { room, mesh, corner, across, up, inward } of this.beams) {
      const direction = new Vector3(-moon.x, -moon.y, -moon.z);
      mesh.frustumCulled = !drawAll;
      mesh.visible = drawAll || (moon.w > 0 && direction.dot(inward) > 0.1 && visible.has(room));
      if (!mesh.visible) continue;
      mesh.renderOrder = water.covers(centreOf(room.bounds)) ? UNDERWATER_RENDER_ORDER : 0;
      // The beam ends about where light from the upper middle of the opening would hit the floor or a wall.
      const from = corner.clone().addScaledVector(across, 0.5).addScaledVector(up, 0.8);
      const lengths = AXES.map((axis) =>
        Math.abs((room.bounds[direction[axis] > 0 ? 'max' : 'min'][axis] - from[axis]) / (direction[axis] || 1e-9)),
      );
      mesh.matrixWorld.copy(
        new Matrix4().makeBasis(across, up, direction.multiplyScalar(Math.min(...lengths))).setPosition(corner),
      );
    }
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
