// The collision hulls that rooms bring with them: shaped ceilings, roofs, and the taper of outer walls.
import { Hull } from '../collision/hull.ts';
import { CUBE, uprightPolyhedron } from '../collision/polyhedra.ts';
import { carveAll } from '../math/carve-boxes.ts';
import { cornerAfter, normalisePolygon, offsetPolygon, polygonArea, perimeterOf } from '../math/polygon.ts';
import { heightOn, type SlopedPrism } from '../math/sloped-prism.ts';
import { atHeight, mix } from '../math/vector.ts';
import { envelopeOf, isBuilding, outerWallsOf, taperAtFoot, type Building } from './buildings.ts';
import { JOIN_GAP } from './contact.ts';
import { wallRect } from './faces.ts';
import { facetCount, type Pitch } from './pitch.ts';
import { roofPiecesOf, type RoofPiece } from './roof.ts';
import type { Exterior, Room } from './room.ts';
import type { Rooms } from './rooms.ts';
import { ceilingPiecesOf } from './shaped-ceiling.ts';

export interface StructurePiece {
  readonly hull: Hull;
  readonly material: string;
}

/** The taper reaches this many metres into the wall, so that it has no knife edge at the top. */
const OVERLAP = 0.02;

export function roofMaterialOf({ material, roofing, trim, railing }: Exterior, { part }: RoofPiece): string {
  return { core: material, covering: roofing, stonework: trim, railing }[part];
}

/** A sliver that carving has left gets no hull. */
function piecesOf({ plan, bottom, top }: SlopedPrism, material: string): StructurePiece[] {
  const corners = normalisePolygon(plan.corners);
  if (polygonArea(corners) < (JOIN_GAP * perimeterOf(corners)) / 4) return [];
  const points = [bottom, top].flatMap((slope) => corners.map((corner) => atHeight(corner, heightOn(slope, corner))));
  return [{ hull: Hull.ofCorners(points, uprightPolyhedron(corners.map(({ x, z }) => [x, z])).faces), material }];
}

function taperHullsOf(rooms: Rooms, building: Building): Hull[] {
  const taper = taperAtFoot(building);
  if (taper === 0) return [];
  const { outline } = envelopeOf(building);
  const outer = offsetPolygon(outline, 1);
  return outerWallsOf(rooms, building).flatMap(({ origin, width, height, openings, ceded }, index) =>
    carveAll(wallRect(0, 0, width, height), [...openings, ...ceded])
      .filter(({ min, max }) => Math.min(max.x - min.x, max.y - min.y) > JOIN_GAP)
      .map(({ min, max }) => {
        const corners = [min.y, max.y].flatMap((y) => {
          const out = taper * (1 - y / height);
          const plan = [
            [min.x, out],
            [max.x, out],
            [max.x, -OVERLAP],
            [min.x, -OVERLAP],
          ];
          return plan.map(([x, depth]) => {
            const [near, far] = [outline, outer].map((ring) => mix(ring[index], cornerAfter(ring, index), x / width));
            return atHeight(mix(near, far, depth), origin.y + y);
          });
        });
        return Hull.ofCorners(corners, CUBE.faces);
      }),
  );
}

/** About how many pieces a room's ceiling, roof and taper have, before any opening cuts them. */
export function structurePieceCount({ outline, parts, ceilingPitch, exterior }: Room): number {
  const count = ({ shape }: Pitch): number =>
    facetCount(shape, outline.length) * Math.min(parts.length, 4) + parts.length;
  const { roof, taper = 0 } = exterior ?? {};
  const perimeter = exterior ? perimeterOf(offsetPolygon(outline, exterior.thickness + exterior.overhang)) : 0;
  const flat = roof?.shape === 'flat' && roof.parapet;
  const posts =
    flat === 'railing' ? 3 * outline.length + perimeter / 0.9 : flat === 'battlements' ? perimeter / 1.4 : 0;
  const roofing = !roof ? 0 : roof.shape === 'flat' ? 2 * outline.length + posts : 2 * count(roof);
  return (ceilingPitch ? count(ceilingPitch) : 0) + roofing + (taper > 0 ? outline.length : 0);
}

export function structureOf(rooms: Rooms, room: Room): StructurePiece[] {
  const ceiling = ceilingPiecesOf(rooms, room).flatMap((piece) => piecesOf(piece, room.ceiling));
  if (!isBuilding(room)) return ceiling;
  const { exterior } = room;
  return [
    ...ceiling,
    ...roofPiecesOf(rooms, room).flatMap((piece) => piecesOf(piece, roofMaterialOf(exterior, piece))),
    ...taperHullsOf(rooms, room).map((hull) => ({ hull, material: exterior.material })),
  ];
}
