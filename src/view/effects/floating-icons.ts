import { CanvasTexture, Group, Sprite, SpriteMaterial } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf } from '../../rules/appearance/appearance.ts';
import { Dressed } from '../../rules/appearance/apply-appearances.ts';
import { distance, vec, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';

/** Each icon costs one draw call. */
export const MAX_ICONS = 12;
/** An icon's height, the height of its centre above the body, and how far it bobs, in metres. */
const SIZE = 0.36;
const LIFT = 0.24;
const BOB = 0.025;
/** The width and height of a glyph's texture, in pixels. */
const PIXELS = 96;

export interface FloatingIcon {
  readonly glyph: string;
  readonly at: Vec;
}

/** Returns the nearest icons in the visible rooms. */
export function visibleIcons(game: ReadonlyGame, eye: Vec, visible: ReadonlySet<Room>): FloatingIcon[] {
  const { world, space, player } = game;
  const icons = world.all(Dressed).flatMap((entity) => {
    const glyph = appearanceOf(game, entity).icon;
    const body = entity === player ? undefined : space.bodies.of(entity);
    if (!glyph || !body || !space.terrain.rooms.intersecting(body.bounds).some((room) => visible.has(room))) return [];
    return [{ glyph, at: vec(body.middle.x, body.bounds.max.y + LIFT, body.middle.z) }];
  });
  return icons.toSorted((a, b) => distance(a.at, eye) - distance(b.at, eye)).slice(0, MAX_ICONS);
}

/** Draws a pale glyph with a dark outline, which is legible against both flames and darkness. */
function paint(glyph: string): SpriteMaterial {
  const canvas = Object.assign(document.createElement('canvas'), { width: PIXELS, height: PIXELS });
  const context = canvas.getContext('2d');
  if (context) {
    Object.assign(context, { font: `bold ${PIXELS * 0.7}px Alegreya, Georgia, serif`, textAlign: 'center' });
    Object.assign(context, { lineWidth: PIXELS / 10, lineJoin: 'round', strokeStyle: '#14100c', fillStyle: '#f0e4c4' });
    const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = context.measureText(glyph);
    const place = [PIXELS / 2, (PIXELS + above - below) / 2, PIXELS * 0.85] as const;
    context.strokeText(glyph, ...place);
    context.fillText(glyph, ...place);
  }
  // The texture has no colour space, so its sRGB bytes reach the screen unchanged.
  return new SpriteMaterial({ name: 'icon', map: new CanvasTexture(canvas), depthWrite: false });
}

/** Draws the glyphs that overlays float above entities. They are depth-tested, so walls hide them. */
export class FloatingIcons {
  readonly group = new Group();
  private readonly materials = new Map<string, SpriteMaterial>();
  private readonly sprites: Sprite[];

  constructor(private readonly game: ReadonlyGame) {
    this.sprites = Array.from({ length: MAX_ICONS }, () => new Sprite(this.materialOf('')));
    for (const sprite of this.sprites) {
      sprite.scale.setScalar(SIZE);
      sprite.frustumCulled = false;
      sprite.renderOrder = 1;
    }
    this.group.add(...this.sprites);
  }

  /** @param drawAll Draws a blank sprite where there is no icon, which compiles the shader that all glyphs share. */
  update(eye: Vec, visible: ReadonlySet<Room>, seconds: number, drawAll: boolean): void {
    const icons = visibleIcons(this.game, eye, visible);
    this.sprites.forEach((sprite, index) => {
      const icon = icons.at(index);
      sprite.visible = drawAll || icon !== undefined;
      sprite.material = this.materialOf(icon?.glyph ?? '');
      if (icon) sprite.position.copy(icon.at).y += BOB * Math.sin(seconds * 3);
    });
    this.group.updateMatrixWorld();
  }

  dispose(): void {
    for (const material of this.materials.values()) {
      material.map?.dispose();
      material.dispose();
    }
  }

  private materialOf(glyph: string): SpriteMaterial {
    const material = this.materials.get(glyph) ?? paint(glyph);
    this.materials.set(glyph, material);
    return material;
  }
}
