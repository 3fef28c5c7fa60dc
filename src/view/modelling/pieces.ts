import { Color, Euler, MathUtils, Matrix4, Quaternion, Vector3, type BufferGeometry } from 'three';
import { ART_LIMITS } from '../../content/art/limits.ts';
import { mirroredJointName, type ModelSpec, type PartSpec } from '../../content/art/models.ts';
import { seededRandom, type VisualRandom } from '../util/random.ts';
import { resolveModel, type Models } from './resolve-model.ts';
import { shapeOf, type ImportedShape, type ModelPart } from './shapes.ts';

type Bend = NonNullable<PartSpec['bends']>[number];

/** The transform, material and joints that a part passes down to its children. */
interface PartContext {
  readonly matrix: Matrix4;
  readonly material: string;
  readonly colour: Color;
  readonly shade: number;
  readonly joint: string | undefined;
  readonly bends: readonly Bend[];
  /** True if the part is mirrored across x, so that left and right joints are swapped. */
  readonly twin: boolean;
  /** The models that include it, outermost first. */
  readonly within: readonly string[];
}

/** One copy of one shape. Copies share their geometry. */
export interface Piece extends PartContext {
  readonly shape: BufferGeometry;
  readonly imported: ImportedShape | undefined;
}

/** Loading refuses a model whose estimated size is over the limit. Only a stretched `stack` can reach these caps. */
const MAX_PARTS = 2 * ART_LIMITS.modelParts;
const MAX_VERTICES = 2 * ART_LIMITS.modelVertices;

const WHITE = new Color(1, 1, 1);
const NONE = [0, 0, 0];

/**
 * Flattens a model's groups, repeats, mirrors and included models into a list of pieces. `fallback` is the default
 * material.
 */
export function piecesOf(models: Models, key: string, model: ModelSpec, fallback: string): Piece[] {
  const pieces: Piece[] = [];
  const shapes = new Map<PartSpec, BufferGeometry | undefined>();
  let parts = 0;
  let vertices = 0;
  const random = seededRandom();

  function unfold(part: ModelPart, parent: PartContext): void {
    if (!shapes.has(part)) shapes.set(part, shapeOf(part));
    const shape = shapes.get(part);
    for (const context of contextsOf(part, parent, random)) {
      vertices += shape?.getAttribute('position').count ?? 0;
      if (++parts > MAX_PARTS || vertices > MAX_VERTICES) return;
      if (shape) pieces.push({ ...context, shape, imported: part.imported });
      for (const child of part.parts ?? []) unfold(child, context);
      if (part.model !== undefined && !context.within.includes(part.model)) {
        const included = resolveModel(models, part.model);
        const inner = {
          ...context,
          material: included?.material ?? context.material,
          within: [...context.within, part.model],
        };
        for (const child of included?.parts ?? []) unfold(child, inner);
      }
    }
  }

  const { material = fallback } = model;
  const root = { matrix: new Matrix4(), material, colour: WHITE, shade: 1, joint: undefined, bends: [], twin: false };
  for (const part of model.parts) unfold(part, { ...root, within: [key] });
  if (parts > MAX_PARTS || vertices > MAX_VERTICES) console.warn(`The model "${key}" is too large, and was cut short.`);
  return pieces;
}

function* contextsOf(part: PartSpec, parent: PartContext, random: VisualRandom): Generator<PartContext> {
  const { repeat, vary, material = parent.material } = part;
  const jitter = (most: readonly number[] = NONE): Vector3 =>
    new Vector3().fromArray(most.map((each) => each * (2 * random() - 1)));
  for (const reflection of reflectionsOf(part.mirror ?? '')) {
    if (part.flip) reflection.x *= -1;
    const twin = parent.twin !== reflection.x < 0;
    for (let copy = 0; copy < (repeat?.count ?? 1); copy++) {
      const scale =
        typeof part.scale === 'object' ? new Vector3(...part.scale) : new Vector3().setScalar(part.scale ?? 1);
      const own = transformOf(
        jitter(vary?.at).add(new Vector3().fromArray(part.at ?? NONE)),
        jitter(vary?.turn).add(new Vector3().fromArray(part.turn ?? NONE)),
        jitter(vary?.scale).addScalar(1).multiply(scale),
      );
      const times = (each: readonly number[] = NONE): Vector3 => new Vector3().fromArray(each).multiplyScalar(copy);
      const onward = transformOf(times(repeat?.step), times(repeat?.turn), new Vector3(1, 1, 1));
      const colour =
        typeof part.colour === 'object' ? part.colour[Math.floor(random() * part.colour.length)] : part.colour;
      yield {
        matrix: parent.matrix.clone().scale(reflection).multiply(onward).multiply(own),
        material,
        colour: colour ? new Color(colour) : material === parent.material ? parent.colour : WHITE,
        shade: parent.shade * (1 - (vary?.shade ?? 0) * random()),
        joint: part.joint === undefined ? parent.joint : twin ? mirroredJointName(part.joint) : part.joint,
        bends: part.bends?.map((bend) => (twin ? reflect(bend) : bend)) ?? (part.joint ? [] : parent.bends),
        twin,
        within: parent.within,
      };
    }
  }
}

function reflectionsOf(axes: string): Vector3[] {
  const signs = (axis: string): number[] => (axes.includes(axis) ? [1, -1] : [1]);
  return signs('x').flatMap((x) => signs('y').flatMap((y) => signs('z').map((z) => new Vector3(x, y, z))));
}

function reflect({ joint, along, from, to }: Bend): Bend {
  const sign = along === 'x' ? -1 : 1;
  return { joint: mirroredJointName(joint), along, from: sign * from, to: sign * to };
}

function transformOf(at: Vector3, degrees: Vector3, scale: Vector3): Matrix4 {
  const turn = new Euler().setFromVector3(degrees.multiplyScalar(MathUtils.DEG2RAD), 'YXZ');
  return new Matrix4().compose(at, new Quaternion().setFromEuler(turn), scale);
}
