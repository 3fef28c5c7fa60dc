import { TICKS_AHEAD, type PredictedTrack, type Prediction } from '../../game/prediction/prediction.ts';
import { addScaled, distance, flatten, heading, raise, subtract, yawOf, type Vec } from '../../space/math/vector.ts';
import { QuadBatch } from '../renderer/quad-batch.ts';
import { PREDICTION_COLOURS, createPredictionMaterial, type PredictionUniforms } from './prediction-material.ts';
import { PREDICTION_ORDER } from './render-order.ts';

const MAX_SEGMENTS = 2000;
/** The height of a walking path above the floor, and the length of the shortest path that is drawn, in metres. */
const ABOVE_FLOOR = 0.06;
const SHORTEST = 0.6;
/**
 * A shot that starts `within` this many metres of the eye would be seen end on, so it is drawn from the hand: this far
 * right and down.
 */
const HAND = { within: 1.2, right: 0.3, down: 0.22 };

const VERTEX = /* glsl */ `
attribute vec4 fromAndTime, toAndTime, runsAndWalk;
varying vec2 vAcross;
varying float vTime, vDistanceAlong;
flat varying float vWalk;

void main() {
  float along = position.y * 0.5 + 0.5;
  vec4 point = mix(fromAndTime, toAndTime, along);
  vec3 toEye = cameraPosition - point.xyz;
  vWalk = runsAndWalk.z;
  // A walking path lies on the floor. A flight path faces the camera, and has a constant width on the screen.
  vec3 side = normalize(cross(toAndTime.xyz - fromAndTime.xyz, vWalk > 0.0 ? vec3(0.0, 1.0, 0.0) : toEye) + 1e-7);
  float width = vWalk > 0.0 ? max(0.16, length(toEye) * 0.014) : length(toEye) * 0.016;
  // This is passed as a ratio, because interpolating over the two triangles of a tapering strip would put a kink in it.
  vAcross = vec2(position.x, 1.0) * width;
  vTime = point.w;
  vDistanceAlong = mix(runsAndWalk.x, runsAndWalk.y, along);
  gl_Position = projectionMatrix * viewMatrix * vec4(point.xyz + side * position.x * width, 1.0);
}`;

const FRAGMENT = /* glsl */ `
uniform float raised, time, sweep;
varying vec2 vAcross;
varying float vTime, vDistanceAlong;
flat varying float vWalk;

void main() {
  float off = abs(vAcross.x / vAcross.y), halo = (1.0 - off) * (1.0 - off);
  float pulse = exp(-abs(vTime - sweep) * 25.0);
  // Chevrons point in the direction of walking.
  float chevron = (1.0 - smoothstep(0.15, 0.3, abs(fract(vDistanceAlong * 2.0 + off * 0.4 - time * 0.6) - 0.5))) * (1.0 - smoothstep(0.7, 1.0, off));
  float core = vWalk > 0.0 ? chevron * 0.75 : (1.0 - smoothstep(0.05, 0.3, off)) * 0.8;
  vec3 markColour = vWalk > 0.0 ? vec3(${PREDICTION_COLOURS.ghost.join()}) : vec3(${PREDICTION_COLOURS.gold.join()});
  gl_FragColor = vec4(markColour * (core + halo * 0.3) * (1.0 + pulse * 0.6), max(core, halo) * 0.6) * raised;
}`;

interface PathPoint {
  readonly at: Vec;
  readonly after: number;
}

function pointsOf(
  { entity, kind, keyframes, shape, scale }: PredictedTrack,
  { events }: Prediction,
  eye: Vec,
): PathPoint[] {
  const middle = shape && !shape.centred ? (shape.height * scale.y) / 2 : 0;
  const lift = kind === 'figure' ? ABOVE_FLOOR : kind === 'thing' ? middle : 0;
  const points = keyframes.map(({ origin, after }) => ({ at: raise(origin, lift), after }));
  if (kind !== 'missile') return points;
  const landing = events.find((event) => event.entity === entity && event.kind === 'lands');
  const flight = landing ? [...points.filter(({ after }) => after < landing.after), landing] : points;
  if (flight.length < 2 || distance(flight[0].at, eye) > HAND.within) return flight;
  const right = heading(yawOf(flatten(subtract(flight[1].at, flight[0].at))) - 90);
  return flight.map(({ at, after }, index) => {
    const fraction = 1 - index / (flight.length - 1);
    return { at: raise(addScaled(at, right, HAND.right * fraction), -HAND.down * fraction), after };
  });
}

function segmentsOf(points: readonly PathPoint[], walk: boolean): number[][] {
  const rows: number[][] = [];
  let [from, run] = [points[0], 0];
  for (const to of points) {
    const metres = distance(from.at, to.at);
    if (metres < 0.02) continue;
    const ends = [from, to].flatMap(({ at, after }) => [at.x, at.y, at.z, after / TICKS_AHEAD]);
    rows.push([...ends, run, run + metres, Number(walk), 0]);
    [from, run] = [to, run + metres];
  }
  return run < SHORTEST ? [] : rows;
}

/**
 * Draws the predicted paths: a line through the air for a missile or a prop, and chevrons along the floor for a walker.
 */
export class PathLines extends QuadBatch {
  constructor(uniforms: PredictionUniforms) {
    const material = createPredictionMaterial(uniforms, {
      name: 'prediction paths',
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
    });
    super(['fromAndTime', 'toAndTime', 'runsAndWalk'], MAX_SEGMENTS, material, PREDICTION_ORDER.paths);
  }

  read(prediction: Prediction, eye: Vec): void {
    const flightsFirst = prediction.tracks.toSorted(
      (a, b) => Number(b.kind === 'missile') - Number(a.kind === 'missile'),
    );
    this.fill(flightsFirst.flatMap((track) => segmentsOf(pointsOf(track, prediction, eye), track.kind === 'figure')));
  }
}
