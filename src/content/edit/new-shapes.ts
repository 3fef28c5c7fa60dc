// The JSON of the rooms and solids that the editor draws.
import { boundsOf, centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { add, flatDistance, multiply, raise, scale, subtract, vec, type Vec } from '../../space/math/vector.ts';
import { cornersOf, planPairOf, tidy } from './written-shape.ts';

/** A level drag, with the height of what it draws and the grid step, in metres. */
export interface ShapeDrag {
  readonly from: Vec;
  readonly to: Vec;
  readonly height: number;
  readonly grid: number;
}

interface NewShape {
  readonly help: string;
  /** How to draw it. */
  readonly how: string;
  /** Undefined for a shape that is not drawn by one drag. */
  readonly make?: (drag: ShapeDrag) => object;
}

/** The spacing in metres of a new ground's heights, and the most cells that it has each way. */
const GROUND = { spacing: 2, cells: 16 };
/** The rise in metres of one turn of a new spiral stair. It leaves headroom under the turn above. */
const RISE_PER_TURN = 3;
const MIN_SPIRAL_RADIUS = 1;
/** The points of a boulder, in a box from -1 to 1. */
const BOULDER = [
  vec(-1, -1, -0.4),
  vec(-0.2, -1, -1),
  vec(0.9, -1, -0.6),
  vec(1, -1, 0.5),
  vec(0, -1, 1),
  vec(-0.9, -1, 0.6),
  vec(-0.6, 0.5, -0.4),
  vec(0.5, 0.7, -0.5),
  vec(0.6, 0.4, 0.5),
  vec(-0.3, 1, 0.3),
];

const boxOf = ({ from, to, height }: ShapeDrag): Box => boundsOf([from, raise(to, height)]);

function circleOf({ from, to, height, grid }: ShapeDrag, least = 0): object {
  const drawn = Math.round(flatDistance(from, to) / grid) * grid;
  const radius = drawn > 0 ? tidy(Math.max(least, drawn)) : 0;
  return { centre: planPairOf(from), radius, y: [from.y, from.y + height].map(tidy) };
}

/** Makes stairs or a ramp, which rise along the dominant axis of the drag. */
const slope =
  (shape: string) =>
  (drag: ShapeDrag): object => {
    const { x, z } = subtract(drag.to, drag.from);
    const rises = Math.abs(x) > Math.abs(z) ? (x > 0 ? '+x' : '-x') : z > 0 ? '+z' : '-z';
    return { ...cornersOf(boxOf(drag)), shape, rises };
  };

function boulder(drag: ShapeDrag): object {
  const box = boxOf(drag);
  const points = BOULDER.map((point) => add(centreOf(box), multiply(point, scale(sizeOf(box), 0.5))));
  return {
    shape: 'hull',
    points: points.map(({ x, y, z }) => [x, y, z].map((each) => tidy(Math.round(each * 100) / 100))),
  };
}

function flatGround(drag: ShapeDrag): object {
  const box = boxOf(drag);
  const count = (metres: number): number => 1 + clamp(Math.round(metres / GROUND.spacing), 2, GROUND.cells);
  const row = (): number[] => Array.from({ length: count(sizeOf(box).x) }, () => tidy(drag.height));
  return { ...cornersOf(box), shape: 'ground', heights: Array.from({ length: count(sizeOf(box).z) }, row) };
}

const BY_CORNERS = 'Drag from corner to corner.';
const BY_RADIUS = 'Drag from the centre outwards.';
const UPHILL = 'Drag from corner to corner, the way that it rises.';

const SHAPES = {
  box: { help: 'four square corners', how: BY_CORNERS, make: (drag) => cornersOf(boxOf(drag)) },
  outline: {
    help: 'any plan, corner by corner',
    how: 'Click each corner, and then the first again or Enter. Backspace takes one back.',
  },
  round: { help: 'a regular polygon', how: BY_RADIUS, make: circleOf },
  ramp: { help: 'a wedge', how: UPHILL, make: slope('ramp') },
  stairs: { help: 'a straight flight', how: UPHILL, make: slope('stairs') },
  spiral: {
    help: 'a stair round a newel',
    how: BY_RADIUS,
    make: (drag) => ({
      ...circleOf(drag, MIN_SPIRAL_RADIUS),
      shape: 'spiral',
      turns: Math.max(1, Math.floor((4 * drag.height) / RISE_PER_TURN)) / 4,
    }),
  },
  cylinder: { help: 'a column', how: BY_CORNERS, make: (drag) => ({ ...cornersOf(boxOf(drag)), shape: 'cylinder' }) },
  hull: { help: 'a boulder, with points to drag', how: BY_CORNERS, make: boulder },
  ground: {
    help: 'uneven land, to sculpt',
    how: `${BY_CORNERS} Then shape it with the Sculpt tool.`,
    make: flatGround,
  },
} satisfies Record<string, NewShape>;

export type NewShapeName = keyof typeof SHAPES;
export const NEW_SHAPES: Readonly<Record<NewShapeName, NewShape>> = SHAPES;
export const NEW_SOLID_SHAPES = Object.keys(SHAPES) as NewShapeName[];
export const NEW_ROOM_SHAPES: readonly NewShapeName[] = ['box', 'outline', 'round'];
