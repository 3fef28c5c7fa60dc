import { Quaternion, type Object3D } from 'three';
import type { Body } from '../../space/collision/body.ts';

type Place = Pick<Body, 'origin' | 'rotation'>;

const turn = new Quaternion();

export function placeBetween({ position, quaternion }: Object3D, from: Place, to: Place, fraction: number): void {
  position.copy(from.origin).lerp(to.origin, fraction);
  quaternion.copy(from.rotation).slerp(turn.copy(to.rotation), fraction);
}
