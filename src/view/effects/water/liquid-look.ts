import { Color } from 'three';
import type { Art } from '../../../content/art/art.ts';
import type { MaterialSpec } from '../../../content/art/materials.ts';
import type { Entity } from '../../../ecs/index.ts';
import { Model, Tint } from '../../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { Underfoot } from '../../../game/core/surfaces.ts';
import { appearanceOf } from '../../../rules/appearance/appearance.ts';
import { Fluid, Liquid } from '../../../space/fields/properties.ts';
import { overlayFinishOf } from '../../entities/overlay-finish.ts';
import type { MaterialLibrary } from '../../materials/library.ts';
import { piecesOf } from '../../modelling/pieces.ts';
import { resolveModel } from '../../modelling/resolve-model.ts';

/** The colour of a liquid that names no material. */
const DEFAULT_COLOUR = '#14222c';
/** For a material with no `liquid`: deep water is seen into, and a pool is as opaque as paint. */
const WATERY: NonNullable<MaterialSpec['liquid']> = { clarity: 0.9, ripples: 1, foam: 1, sheen: 0 };
const OPAQUE = { ...WATERY, clarity: 0.001, ripples: 0.5, foam: 0 };
/** The shaders divide by the clarity. */
const MIN_CLARITY = 1e-4;
/** A tinted liquid is at least this opaque, so that the tint shows in a film. */
const TINTED_OPACITY = 0.7;
/** `Tint` counts in this many steps, so that one that fades makes few looks. */
const TINT_STEPS = 10;

/** The vertex attributes that hold a look. */
export const LOOK_ATTRIBUTES = ['dye', 'body', 'skinParams', 'aura'] as const;

/** How a liquid is drawn. Liquids that look the same share one object. */
export interface LiquidLook {
  /** The material's main colour, with the tint. */
  readonly colour: Color;
  readonly foam: number;
  readonly emission: number;
  /** The depth in metres that hides half of what is under it. */
  readonly clarity: number;
  readonly isSolid: boolean;
  /** Looks are drawn from the lowest order up: deep water, ice, and then the densest liquid. */
  readonly order: number;
  /** The values of `LOOK_ATTRIBUTES`. The liquid shader names each. */
  readonly attributes: readonly number[];
}

export const liquidColourOf = ({ world }: ReadonlyGame, { materials }: Art, entity: Entity): string =>
  materials.get(world.get(entity, Underfoot.material))?.colour ?? DEFAULT_COLOUR;

/** Finds the look of a pool or of deep water. */
export class LiquidLooks {
  private readonly known = new Map<string, LiquidLook>();

  constructor(
    private readonly game: ReadonlyGame,
    private readonly art: Art,
    private readonly materials: MaterialLibrary,
  ) {}

  of(entity: Entity): LiquidLook {
    const { world } = this.game;
    const { tints, outline, material, glow } = appearanceOf(this.game, entity);
    const key = [
      world.has(entity, Liquid),
      world.get(entity, Model.asset),
      world.get(entity, Underfoot.material),
      world.get(entity, Fluid.flows),
      world.get(entity, Fluid.density),
      Math.round(world.get(entity, Tint.shade) * TINT_STEPS),
      Math.round(world.get(entity, Tint.glow) * TINT_STEPS),
      [tints, outline, material, glow],
    ].join();
    let look = this.known.get(key);
    if (!look) this.known.set(key, (look = this.read(entity)));
    return look;
  }

  private read(entity: Entity): LiquidLook {
    const { game, art, materials } = this;
    const { world } = game;
    const appearance = appearanceOf(game, entity);
    const finish = overlayFinishOf(appearance, materials);
    const isDeep = world.has(entity, Liquid);
    const part = isDeep || appearance.material ? undefined : this.firstPartOf(world.get(entity, Model.asset));
    const key = appearance.material ?? (part?.material || world.get(entity, Underfoot.material));
    const spec = art.materials.get(key);
    const { clarity, ripples, foam, sheen } = spec?.liquid ?? (isDeep || !spec ? WATERY : OPAQUE);
    // A layer of -1 stands for plain white.
    const [layer, repeats, , emission] = spec ? materials.paramsOf(key) : [-1, 1, 0, 0];
    const dye = new Color(spec ? '#ffffff' : DEFAULT_COLOUR).multiplyScalar(world.get(entity, Tint.shade));
    for (const colour of [finish.tint, part?.colour]) if (colour) dye.multiply(colour);
    const isTinted = finish.tint !== undefined || (part !== undefined && part.colour.getHex() !== 0xffffff);
    const isSolid = !world.get(entity, Fluid.flows);
    const glow = Math.max(appearance.glow, world.get(entity, Tint.glow));
    return {
      colour: new Color(spec?.colour ?? '#ffffff').multiply(dye),
      foam,
      emission,
      clarity: Math.max(clarity, MIN_CLARITY),
      isSolid,
      order: isDeep ? -2000 : isSolid ? -1000 : -world.get(entity, Fluid.density),
      attributes: [
        [...dye.toArray(), layer],
        [repeats, emission, Math.max(clarity, MIN_CLARITY), isTinted ? TINTED_OPACITY : 0],
        [isSolid ? 0 : ripples, foam, sheen, Number(isSolid)],
        [...(finish.outline?.toArray() ?? [0, 0, 0]), glow],
      ].flat(),
    };
  }

  private firstPartOf(asset: string): { readonly material: string; readonly colour: Color } | undefined {
    const model = resolveModel(this.art.models, asset);
    const plain = this.art.materials.has('plain') ? 'plain' : '';
    return model && piecesOf(this.art.models, asset, model, plain).at(0);
  }
}
