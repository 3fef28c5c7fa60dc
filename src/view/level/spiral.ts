import { Color } from 'three';
import { sizeOf } from '../../space/math/box.ts';
import { addScaled, cross, heading, normalise, raise, scale, subtract, type Vec } from '../../space/math/vector.ts';
import type { SpiralSolid } from '../../space/terrain/solids.ts';
import { TREAD_THICKNESS, newelRadiusOf } from '../../space/terrain/spiral.ts';
import { seededRandom } from '../util/random.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';
import { surfaceToWorld, type SurfaceFrame, type SurfaceOutline } from './surface-frame.ts';

/** The slab on top of each step, in metres: its thickness, how far it juts out, and how much of its edge is worn off. */
const SLAB = { thickness: 0.05, nosing: 0.035, overhang: 0.015, chamfer: 0.012 };
/** The top tread stands this many metres proud, so that it does not flicker against a landing. */
const PROUD = 0.004;
/** The longest chord of the outer edge, in degrees. */
const MAX_CHORD = 8;
const NEWEL_SIDES = 14;
/** The profiles of the newel's base and of its cap, as fractions of its radius, and metres from its end. */
const NEWEL_BASE: SurfaceOutline = [
  [1.35, 0],
  [1.35, 0.3],
  [1.15, 0.34],
  [1, 0.4],
];
const NEWEL_CAP: SurfaceOutline = [
  [1, 0.02],
  [1.2, 0.05],
  [1.2, 0.09],
  [0.7, 0.13],
  [0, 0.15],
];

/** Draws one spiral stair. Points are in its own frame, as for a stair that turns left; `toWorld` mirrors the others. */
class SpiralDrawing {
  private readonly radius: number;
  private readonly height: number;
  private readonly newel: number;
  private readonly rise: number;
  private readonly degreesPerStep: number;
  private readonly chords: number;

  constructor(
    private readonly builder: MeshBuilder,
    private readonly solid: SpiralSolid,
    private readonly base: SurfaceFrame,
  ) {
    const { x, y } = sizeOf(solid.box);
    [this.radius, this.height, this.newel] = [x / 2, y, newelRadiusOf(x / 2)];
    this.rise = y / solid.steps;
    this.degreesPerStep = (360 * Math.abs(solid.turns)) / solid.steps;
    this.chords = Math.ceil(this.degreesPerStep / MAX_CHORD);
  }

  addNewel(): void {
    const { base, newel, height } = this;
    const frame = { ...base, x: scale(base.x, newel), z: scale(base.z, newel) };
    const foot = NEWEL_BASE.map(([fraction, up]) => [fraction, Math.min(up, height)] as const);
    const cap = NEWEL_CAP.map(([fraction, up]) => [fraction, height + up] as const);
    this.builder.lathe(frame, [...foot, ...cap], NEWEL_SIDES, { material: this.solid.material });
  }

  addSlab(step: number, shade: number): void {
    const { chords, radius, degreesPerStep } = this;
    const top = this.rise * (step + 1) + PROUD;
    const forward = heading(step * degreesPerStep - 90);
    const ring = (inset: number, y: number): Vec[] => {
      const arc = Array.from({ length: chords + 1 }, (_, chord) =>
        this.at(step + chord / chords, radius + SLAB.overhang - inset, y),
      );
      const axis = this.at(step, 0, y);
      const nose = [axis, arc[0]].map((point) => addScaled(point, forward, SLAB.nosing - inset));
      return this.toWorldRing([...nose, ...arc.slice(1), axis]);
    };
    const faceStyle: FaceStyle = {
      material: this.solid.material,
      tint: new Color().setScalar(shade),
      grain: subtract(this.toWorld(heading(step * degreesPerStep)), this.base.origin),
      shift: 0.37 * step,
    };
    const rings = [ring(0, top - SLAB.thickness), ring(0, top - SLAB.chamfer), ring(SLAB.chamfer, top)];
    this.builder.loft(rings, faceStyle);
    this.builder.polygon(rings[2], faceStyle);
    this.builder.polygon(rings[0].toReversed(), faceStyle);
  }

  /** Adds what lies under a slab: the riser, the outer face, and a length of the smooth underside. */
  addBody(step: number): void {
    const { chords, radius, newel } = this;
    const top = this.rise * (step + 1) + PROUD - SLAB.thickness;
    const under = (steps: number, out: number): Vec =>
      this.at(steps, out, Math.max(0, this.rise * steps - TREAD_THICKNESS));
    const riser = [under(step, 0), under(step, radius), this.at(step, radius, top), this.at(step, 0, top)];
    this.builder.polygon(this.toWorldRing(riser), { material: this.solid.material });
    for (let chord = 0; chord < chords; chord++) {
      const [from, to] = [step + chord / chords, step + (chord + 1) / chords];
      const side = [under(from, radius), under(to, radius), this.at(to, radius, top), this.at(from, radius, top)];
      const ends = [from, to, to, from];
      this.addCurved(
        side,
        ends.map((steps) => this.at(steps, 1, 0)),
        ends.map((steps, corner) => [this.arcOf(steps, radius), this.base.origin.y + side[corner].y]),
      );
      const soffit = [
        [from, newel / 2],
        [to, newel / 2],
        [to, radius],
        [from, radius],
      ];
      this.addCurved(
        soffit.map(([steps, out]) => under(steps, out)),
        soffit.map(([steps, out]) => this.soffitNormal(steps, Math.max(out, radius / 3))),
        soffit.map(([steps, out]) => [out, this.arcOf(steps, 0.7 * radius)]),
      );
    }
  }

  private soffitNormal(steps: number, out: number): Vec {
    const along = raise(scale(heading(steps * this.degreesPerStep + 90), this.arcOf(1, out)), this.rise);
    return normalise(cross(along, this.at(steps, 1, 0)));
  }

  private addCurved(corners: readonly Vec[], normals: readonly Vec[], uvs: SurfaceOutline): void {
    this.builder.polygon(
      this.toWorldRing(corners),
      { material: this.solid.material },
      {
        normals: this.toWorldRing(normals).map((normal) => subtract(normal, this.base.origin)),
        uvs: this.solid.turns < 0 ? uvs.toReversed() : uvs,
      },
    );
  }

  /** The point that is some steps round the stair, and `out` metres from its axis. */
  private at(steps: number, out: number, y: number): Vec {
    return raise(scale(heading(steps * this.degreesPerStep), out), y);
  }

  private arcOf(steps: number, out: number): number {
    return (steps * this.degreesPerStep * out * Math.PI) / 180;
  }

  private toWorld({ x, y, z }: Vec): Vec {
    return surfaceToWorld(this.base, x * Math.sign(this.solid.turns), y, z);
  }

  private toWorldRing(points: readonly Vec[]): Vec[] {
    const placed = points.map((point) => this.toWorld(point));
    return this.solid.turns < 0 ? placed.toReversed() : placed;
  }
}

/** @param base The frame at the foot of the newel. */
export function addSpiral(builder: MeshBuilder, solid: SpiralSolid, base: SurfaceFrame): void {
  const drawing = new SpiralDrawing(builder, solid, base);
  const random = seededRandom();
  drawing.addNewel();
  for (let step = 0; step < solid.steps; step++) {
    drawing.addSlab(step, 0.9 + 0.25 * random());
    drawing.addBody(step);
  }
}
