import type { Matter } from '../../game/fluids/matter.ts';
import { TICKS_AHEAD, type PredictedCell } from '../../game/prediction/prediction.ts';
import { MAX_PREDICTED_CELLS } from '../../game/prediction/field-recorder.ts';
import { halfSidesOf } from '../../space/fields/cell-face.ts';
import { ZERO, addScaled, scale, vec, type Vec } from '../../space/math/vector.ts';
import { constantsOf } from '../renderer/glsl.ts';
import { QuadBatch } from '../renderer/quad-batch.ts';
import { PREDICTION_COLOURS, createPredictionMaterial, type PredictionUniforms } from './prediction-material.ts';
import { PREDICTION_ORDER } from './render-order.ts';

const MATTERS: readonly Matter[] = ['liquid', 'frozen', 'gas', 'fire'];
/** Two tiles join if they lie within about this many metres of one height. */
const JOIN_METRES = 0.12;

const VERTEX = /* glsl */ `
attribute vec4 centreAndTime, acrossAndMatter, alongAndLevel, rims;
varying vec2 vCoord, vPlace;
flat varying vec4 vRims, vTimeMatterLevelPuff;
varying float vDepth;

void main() {
  vec3 across = acrossAndMatter.xyz, along = alongAndLevel.xyz;
  bool isPuff = dot(along, along) == 0.0;
  vec3 at = centreAndTime.xyz + (isPuff ? vec3(0.0) : across * position.x + along * position.y);
  vec4 point = viewMatrix * vec4(at, 1.0);
  if (isPuff) point.xy += position.xy * across.x;
  // A tile is moved towards the camera, so that the surface that it lies on does not clip it.
  else point.xyz *= max(0.5, 0.99 - 0.12 / max(length(point.xyz), 1e-4));
  vCoord = position.xy;
  vPlace = isPuff ? at.xz + at.y : vec2(dot(at, normalize(across)), dot(at, normalize(along)));
  vRims = rims;
  vDepth = -point.z;
  vTimeMatterLevelPuff = vec4(centreAndTime.w, acrossAndMatter.w, alongAndLevel.w, float(isPuff));
  gl_Position = projectionMatrix * point;
}`;

const FRAGMENT = /* glsl */ `
${constantsOf(MATTERS)}
uniform sampler2D noise;
uniform float raised, time, sweep;
varying vec2 vCoord, vPlace;
flat varying vec4 vRims, vTimeMatterLevelPuff;
varying float vDepth;

void main() {
  int matter = int(vTimeMatterLevelPuff.y + 0.5);
  // The whole spread shows faintly, and fills in as the replay passes the time of each cell.
  float since = sweep - vTimeMatterLevelPuff.x, arrived = smoothstep(-0.05, 0.0, since), front = exp(-abs(since) * 14.0);
  vec3 ink = matter == FIRE ? vec3(${PREDICTION_COLOURS.ember.join()}) : matter == LIQUID ? vec3(${PREDICTION_COLOURS.ghost.join()}) : vec3(${PREDICTION_COLOURS.ash.join()});
  vec2 pixel = max(fwidth(vCoord), 1e-6);
  // Each matter has its own hatching, so that none is told by colour alone: waves, a lattice and slants.
  vec2 phase = matter == LIQUID ? vec2(vPlace.y * 5.0 + 0.2 * sin(vPlace.x * 9.0 + time * 1.5)) : vec2(vPlace.x + vPlace.y, vPlace.x + (matter == FROZEN ? -vPlace.y : vPlace.y)) * 4.0;
  vec2 blur = max(fwidth(phase), 1e-6);
  float cover;
  if (vTimeMatterLevelPuff.w > 0.5) {
    float curl = textureLod(noise, vPlace * 0.37 + vCoord * 0.09 + time * 0.012, 0.0).w;
    float body = 1.0 - smoothstep(0.15, 0.9, length(vCoord) + (curl - 0.5) * 0.5);
    body *= 1.0 - smoothstep(0.85, 1.0, length(vCoord));
    cover = body * (0.03 + 0.13 * sqrt(clamp(vTimeMatterLevelPuff.z, 0.0, 1.0))) * (0.55 + 0.45 * arrived + 0.5 * front) * smoothstep(0.6, 2.2, vDepth);
  } else {
    vec2 lines = (1.0 - smoothstep(0.0, 1.0, (abs(fract(phase) - 0.5) - 0.05) / blur)) * (1.0 - smoothstep(0.15, 0.5, blur));
    vec4 gaps = vec4(1.0 + vCoord.x, 1.0 - vCoord.x, 1.0 + vCoord.y, 1.0 - vCoord.y) / pixel.xxyy + (1.0 - vRims) * 1e4;
    float rim = 1.0 - smoothstep(0.8, 2.2, min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)));
    cover = max(rim * 0.7, 0.1 + 0.1 * arrived + 0.2 * front + 0.22 * max(lines.x, lines.y));
  }
  gl_FragColor = vec4(ink * cover, cover * 0.8) * raised;
}`;

/** The key of a tile's place. It is coarse in height, because the top of a liquid is uneven. */
function keyOf(matter: Matter, { x, y, z }: Vec, shift = 0): string {
  return [matter, Math.round(x * 16), Math.round(y / JOIN_METRES) + shift, Math.round(z * 16)].join();
}

/** Draws where liquid, gas and fire will spread: outlined tiles on surfaces, and puffs in the air. */
export class FieldGhosts extends QuadBatch {
  constructor(uniforms: PredictionUniforms) {
    const material = createPredictionMaterial(uniforms, {
      name: 'prediction fields',
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
    });
    super(
      ['centreAndTime', 'acrossAndMatter', 'alongAndLevel', 'rims'],
      MAX_PREDICTED_CELLS,
      material,
      PREDICTION_ORDER.fields,
    );
  }

  read(cells: readonly PredictedCell[]): void {
    const taken = new Set(cells.map(({ matter, centre }) => keyOf(matter, centre)));
    const rows = cells.map(({ matter, after, centre, normal, size, level }) => {
      const [across, along] = normal ? halfSidesOf(normal, size) : [vec(size, 0, 0), ZERO];
      const isRim = (side: Vec): boolean =>
        !!normal && ![0, -1, 1].some((shift) => taken.has(keyOf(matter, addScaled(centre, side, 2), shift)));
      return [
        [centre.x, centre.y, centre.z, after / TICKS_AHEAD],
        [across.x, across.y, across.z, MATTERS.indexOf(matter)],
        [along.x, along.y, along.z, level],
        [scale(across, -1), across, scale(along, -1), along].map((side) => Number(isRim(side))),
      ].flat();
    });
    this.fill(rows);
  }
}
