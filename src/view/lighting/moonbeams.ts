import { AdditiveBlending, BoxGeometry, Group, Matrix4, Mesh, ShaderMaterial, Vector3, type Texture } from 'three';
import { centreOf, sizeOf } from '../../space/box.ts';
import type { Room, Rooms } from '../../space/rooms.ts';
import { AXES, type Vec } from '../../space/vector.ts';
import { pointIn } from '../architecture/frame.ts';
import { isOpening, sidesOf } from '../architecture/sides.ts';
import { SUNKEN, type Pools } from '../water/pools.ts';
import type { LightingUniforms } from './uniforms.ts';

const VERTEX = /* glsl */ `
varying vec3 vPlace, vLocal;
flat varying vec3 vLocalEye;
void main() {
  vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
  vLocal = position;
  vLocalEye = (inverse(modelMatrix) * vec4(cameraPosition, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}`;

/** Walks the line of sight through the beam, and asks the moon's shadow at each step: a shut door stops the beam. */
const FRAGMENT = /* glsl */ `
uniform highp sampler2DShadow moonShadow;
uniform sampler2D noise;
uniform mat4 moonMatrix;
uniform vec4 moon;
uniform float time;
varying vec3 vPlace, vLocal;
flat varying vec3 vLocalEye;
const int STEPS = 6;

void main() {
  vec3 way = vLocal - vLocalEye, sight = vPlace - cameraPosition;
  vec3 exits = (step(0.0, way) - vLocal) / (way + 1e-7);
  float through = min(exits.x, min(exits.y, exits.z));
  float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  float lit = 0.0;
  for (int at = 0; at < STEPS; at++) {
    float share = through * (float(at) + jitter) / float(STEPS);
    vec3 local = vLocal + way * share;
    float motes = textureLod(noise, local.xy * 0.2 + time * 0.006, 0.0).x * 3.0 - 0.5;
    lit += textureLod(moonShadow, (moonMatrix * vec4(vPlace + sight * share, 1.0)).xyz, 0.0) * (1.0 - local.z) * motes;
  }
  float metres = lit / float(STEPS) * through * length(sight);
  float strength = min(moon.w * 2.0, 0.5) * (1.0 - exp(-metres)) * smoothstep(0.1, 1.5, length(sight));
  gl_FragColor = vec4(vec3(0.24, 0.34, 0.56) * strength, 1.0);
}`;

interface Beam {
  readonly room: Room;
  readonly mesh: Mesh;
  /** The opening's lower left corner, its two edges, and the way into the room. */
  readonly corner: Vector3;
  readonly across: Vector3;
  readonly up: Vector3;
  readonly inward: Vector3;
}

/** Shafts of moonlight in the air of rooms, from each opening that leads out of doors. */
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
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { ...lighting, noise: { value: noise } },
      transparent: true,
      depthWrite: false,
      blending: AdditiveBlending,
    });
    const leadsOut = (point: Vec): boolean => {
      const beyond = rooms.at(point);
      return !!beyond && (beyond.sky || (isOpening(rooms, beyond) && rooms.meeting(beyond.box).some(({ sky }) => sky)));
    };
    this.beams = rooms.all
      .filter((room) => !room.sky && !isOpening(rooms, room))
      .flatMap((room) => {
        const { walls, ceiling } = sidesOf(rooms, room);
        return [...walls, ceiling].flatMap(({ frame, openings }) =>
          openings
            .filter(({ min, max }) => leadsOut(pointIn(frame, (min.x + max.x) / 2, (min.y + max.y) / 2, -0.01)))
            .map((opening) => ({
              room,
              mesh: new Mesh(this.geometry, this.material),
              corner: new Vector3().copy(pointIn(frame, opening.min.x, opening.min.y)),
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

  /** @param whole Draws even the beams that the moon does not fill, so that their shader is compiled. */
  update(visible: ReadonlySet<Room>, whole: boolean, pools: Pools): void {
    const moon = this.lighting.moon.value;
    for (const { room, mesh, corner, across, up, inward } of this.beams) {
      const way = new Vector3(-moon.x, -moon.y, -moon.z);
      mesh.frustumCulled = !whole;
      mesh.visible = whole || (moon.w > 0 && way.dot(inward) > 0.1 && visible.has(room));
      if (!mesh.visible) continue;
      mesh.renderOrder = pools.covers(centreOf(room.box)) ? SUNKEN : 0;
      // It ends about where the opening's upper middle would shine on the floor or a wall.
      const from = corner.clone().addScaledVector(across, 0.5).addScaledVector(up, 0.8);
      const lengths = AXES.map((axis) =>
        Math.abs((room.box[way[axis] > 0 ? 'max' : 'min'][axis] - from[axis]) / (way[axis] || 1e-9)),
      );
      mesh.matrixWorld.copy(
        new Matrix4().makeBasis(across, up, way.multiplyScalar(Math.min(...lengths))).setPosition(corner),
      );
    }
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
