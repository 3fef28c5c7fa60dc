import type { PerspectiveCamera } from 'three';
import type { Game } from '../../game/game.ts';

export class Overlay {
  constructor(
    readonly root: HTMLElement,
    readonly game: Game,
    readonly camera: PerspectiveCamera,
  ) {}
  open(_lastDelivery: number): void {}
  close(): void {}
  afterTick(): void {}
  draw(_blend: number): void {}
  onKey(_code: string): boolean {
    return false;
  }
}
