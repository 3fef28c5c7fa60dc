import { Color, DoubleSide, Group, Mesh, PlaneGeometry, ShaderMaterial, type Texture } from 'three';
import type { Art } from '../../../content/art/art.ts';
import type { Entity } from '../../../ecs/index.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { OpenSea, Underfoot } from '../../../game/core/surfaces.ts';
import { Liquid } from '../../../space/fields/properties.ts';
import { centreOf, containsPoint, sizeOf } from '../../../space/math/box.ts';
import type { Vec } from '../../../space/math/vector.ts';
import type { PortalVisibility } from '../../culling/portal-visibility.ts';
import { NOT_UNDERWATER, type LightingUniforms } from '../../lighting/uniforms.ts';
import { WATER_FRAGMENT, WATER_VERTEX } from './water-shader.ts';

/** The colour of a liquid that has no `Underfoot.material`. */
const DEFAULT_COLOUR = '#14222c';
/** The brightness of the underwater fog, as a multiple of the liquid's colour. */
const FOG_BRIGHTNESS = 0.75;
/** Render orders. A surface is drawn before flames and smoke when seen from above, and after them from below. */
const ORDER = { above: -1, below: 10 };
/** The render order of a transparent effect that is under a surface, and must be seen through it. */
export const UNDERWATER_RENDER_ORDER = ORDER.above - 1;

export const surfaceOrderOf = (eye: Vec, level: number): number => (eye.y < level ? ORDER.below : ORDER.above);

export const liquidColourOf = ({ world }: ReadonlyGame, { materials }: Art, entity: Entity): string =>
  materials.get(world.get(entity, Underfoot.material))?.colour ?? DEFAULT_COLOUR;

/** Draws the top of each `Liquid`, and tells the other shaders when the camera is under one. */
export class WaterSurfaces {
  readonly group = new Group();
  private readonly geometry = new PlaneGeometry().rotateX(-Math.PI / 2);
  private readonly material: ShaderMaterial;
  /**
   * The meshes are reassigned each frame. There is always at least one, so that the shader is compiled before any
   * flood.
   */
  private readonly planes: { readonly mesh: Mesh; readonly dye: Color }[] = [];

  constructor(
    private readonly game: ReadonlyGame,
    private readonly art: Art,
    private readonly lighting: LightingUniforms,
    noise: Texture,
  ) {
    this.material = new ShaderMaterial({
      name: 'water surface',
      vertexShader: WATER_VERTEX,
      fragmentShader: WATER_FRAGMENT,
      uniforms: { ...lighting, noise: { value: noise }, dye: { value: new Color() } },
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
    });
    this.addPlane();
  }

  /** The meshes of the liquids' tops, as of the last `update`. */
  get surfaces(): Mesh[] {
    return this.planes.slice(0, this.game.world.all(Liquid).length).map(({ mesh }) => mesh);
  }

  /** Whether a point is in a liquid. */
  covers(point: Vec): boolean {
    const { world, space } = this.game;
    return world.all(Liquid).some((entity) => {
      const body = space.bodies.of(entity);
      return body !== undefined && containsPoint(body.bounds, point);
    });
  }

  /** @param drawAll Draws a surface even if there is no liquid, which compiles its shader. */
  update(eye: Vec, visibility: PortalVisibility | undefined, drawAll: boolean): void {
    const { world, space } = this.game;
    const murk = this.lighting.murk.value.set(0, 0, 0, NOT_UNDERWATER);
    for (const { mesh } of this.planes) mesh.visible = drawAll;
    world.all(Liquid).forEach((entity, index) => {
      const bounds = space.bodies.of(entity)?.bounds;
      if (!bounds) return;
      while (this.planes.length <= index) this.addPlane();
      const { mesh, dye } = this.planes[index];
      dye.set(liquidColourOf(this.game, this.art, entity));
      mesh.position.copy(centreOf(bounds)).setY(bounds.max.y);
      mesh.scale.copy(sizeOf(bounds));
      mesh.updateMatrixWorld();
      mesh.renderOrder = surfaceOrderOf(eye, bounds.max.y);
      // `Sea` draws the open sea. Its plane here still stops the rain.
      mesh.visible = drawAll || (entity !== world.all(OpenSea)[0] && (visibility?.maySee(bounds) ?? true));
      if (containsPoint(bounds, eye) && bounds.max.y > murk.w)
        murk.set(dye.r * FOG_BRIGHTNESS, dye.g * FOG_BRIGHTNESS, dye.b * FOG_BRIGHTNESS, bounds.max.y);
    });
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  private addPlane(): void {
    const plane = { mesh: new Mesh(this.geometry, this.material), dye: new Color() };
    plane.mesh.frustumCulled = plane.mesh.visible = false;
    plane.mesh.onBeforeRender = (): void => {
      this.material.uniforms.dye.value = plane.dye;
      this.material.uniformsNeedUpdate = true;
    };
    this.planes.push(plane);
    this.group.add(plane.mesh);
  }
}
